// Fits each seed to the edges of its own level, for as long as it gains support, then follows it down the pyramid
// while the finer edges agree. A team takes each seed.
#include "kernels/common/conic.h"
#include "kernels/ellipse/shared.h"

// Below this share of its outline, a seed is given up.
#define LEAST_SUPPORT 0.3f
// A finer level must keep this share of the support.
#define KEPT_SUPPORT 0.7f
#define GROWING_PASSES 6

// The window closes from phase to phase.
enum { Growing, Settling, Judging };

INLINE float reachOf(int phase, Conic conic)
{
    const float near = clamp(0.6f + 0.015f * conic.radius, 0.8f, 1.5f);
    return phase == Growing ? min(1.0f + 0.12f * conic.radius, 3.0f) : phase == Settling ? near + 0.6f : near;
}

INLINE bool isPlausible(Conic conic, Level level)
{
    const float a = conic.radius + ovalOf(conic);
    const float b = conic.radius - ovalOf(conic);
    return b >= LEAST_SEMI_AXIS && b >= LEAST_AXIS_RATIO * a && a < 2.0f * (level.width + level.height);
}

// Moves the conic to the least-squares fit. Gives the semi-axes' variances for samples of variance 1, or 0.
INLINE float2 solveConic(__local const ConicSamples* samples, Conic* conic)
{
    const float oval = ovalOf(*conic);
    const float2 major = oval > 0 ? (float2)(conic->ovalX, conic->ovalY) / oval : (float2)(1, 0);
    const float2 slopes[Unknowns] = {0, 0, 1, (float2)(major.x, -major.x), (float2)(major.y, -major.y)};
    float8 rows[Unknowns];
#pragma unroll
    for (int row = 0; row < Unknowns; ++row)
        rows[row] = (float8)(samples->sums[row].lo, samples->sums[row].s45, slopes[row]);
    if (!solveRows(rows, 1e-3f))
        return 0;
    *conic = (Conic){conic->x + rows[0].s5, conic->y + rows[1].s5, conic->radius + rows[2].s5,
                     conic->ovalX + rows[3].s5, conic->ovalY + rows[4].s5};
    return rows[2].s67 + slopes[3] * rows[3].s67 + slopes[4] * rows[4].s67;
}

// The eight values before, or after, those from `first`, round the outline.
INLINE float8 beside(__local const float* values, int count, int first, int side)
{
    const float8 own = eightAt(values, first);
    return side < 0 ? (float8)(values[(first - 1) & (count - 1)], own.s012, own.s3456)
                    : (float8)(own.s1234, own.s567, values[(first + 8) & (count - 1)]);
}

// A place counts if its neighbours have edges too, and the more the better its own is aligned. What lies outside the
// picture counts half against the score.
INLINE float scoreOf(__local const ConicSamples* samples, int count)
{
    float8 visible = 0, followed = 0;
    for (int i = 0; i < count; i += 8) {
        const int8 isUnbroken = (eightAt(samples->weights, i) > 0) & (beside(samples->weights, count, i, -1) > 0) &
                                (beside(samples->weights, count, i, 1) > 0);
        const float8 turn = eightAt(samples->turns, i) * (1.0f / CURVE_MAX_TURN);
        visible += eightAt(samples->lengths, i) > 0 ? 1.0f : 0.0f;
        followed += isUnbroken ? 1.0f - turn * turn : 0.0f;
    }
    return 2.0f * sumOf(followed) / (count + sumOf(visible));
}

// Level 0 has no smoothing if it has no polarity.
KERNEL fitEllipses(__global const int* bits, __global const int* features, __constant Level* levels, int hasPolarity,
                   float spread, float widestStroke, __global const int* seeds, int seedCapacity,
                   __global const float* merits, __global int* cells, int capacity, __global int* fits)
{
    __local ConicSamples samples;
    FOR_TEAMS (item, listSize(seeds, seedCapacity, fits)) {
        const ConicSeed seed = LIST_ITEMS(ConicSeed, seeds)[item];
        Conic conic = seed.conic;
        ConicFit fit = {.level = -1};
        int level = seed.level;
        int phase = Growing;
        int passes = 0;
        float lastShare = seed.share;
        float leastShare = LEAST_SUPPORT;
        bool goesOn = (seed.contest < 0 || seed.merit == merits[seed.contest]) && isPlausible(conic, levels[level]);
        while (goesOn) {
            const EdgeMap map = {bits, features, levels[level], hasPolarity || level > 0};
            const bool isJudging = phase == Judging;
            const int count = sampleCount(2.0f * M_PI_F * conic.radius, !isJudging ? 32 : level > 0 ? 64 : MaxSamples);
            const Search search = {conic,
                                   {(float2)(-1, 0), M_PI_F},
                                   count,
                                   seed.polarity,
                                   reachOf(phase, conic),
                                   isJudging ? max(SURVEY_REACH, widestStroke + 0.5f) : 0,
                                   map.hasPolarity ? spread : 0};
            sampleConic(map, search, false, &samples);
            TEAM_SYNC();
            const float hits = hitCount(&samples, count);
            const float share = hits / count;
            goesOn = share >= leastShare;
            CurveEvidence evidence = {0};
            float score = 0;
            if (goesOn && isJudging) {
                evidence = weighCurve(&samples, search, level);
                score = scoreOf(&samples, count);
            }
            // The sides of a stroke are nearer to each other than to the centre.
            const float widest =
                goesOn && isJudging && level == 0 ? min(widestStroke, conic.radius - ovalOf(conic)) : 0;
            evidence.strokeWidth = centreOnStroke(&samples, widest > 0 ? count : 0, widest);
            sumTerms(&samples, goesOn ? count : 0, Unknowns);
            TEAM_SYNC();
            const float2 variances = goesOn ? solveConic(&samples, &conic) : 0;
            TEAM_SYNC();

            goesOn = variances.x > 0 && variances.y > 0 && isPlausible(conic, map.level);
            if (goesOn && isJudging) {
                const float scale = 1 << level;
                const float2 errors = scale * sqrt(variances * noiseVariance(evidence, hits, search.spread, 5));
                fit = (ConicFit){.conic = scaledConic(conic, scale),
                                 .aError = errors.x,
                                 .bError = errors.y,
                                 .residual = evidence.residual * scale,
                                 .score = max(score, conic.radius < 20.0f ? 0.0f : fit.score),
                                 .covered = share,
                                 .scatter = evidence.residual,
                                 .strokeWidth = evidence.strokeWidth,
                                 .firstSections = evidence.firstSections,
                                 .lastSections = evidence.lastSections,
                                 .polarity = seed.polarity,
                                 .level = level};
                leastShare = max(LEAST_SUPPORT, KEPT_SUPPORT * share);
                goesOn = level > 0;
                conic = scaledConic(conic, 2.0f);
                --level;
            }
            const bool grows = phase == Growing && level == seed.level && share > lastShare && share < 1;
            phase = grows && ++passes < GROWING_PASSES ? Growing : isJudging ? Growing : phase + 1;
            lastShare = share;
        }
        if (LANE == 0 && fit.level >= 0)
            listFit(fit, levels[0], cells, capacity, fits);
    }
}
