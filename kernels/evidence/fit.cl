// The robust fit of circles and ellipses. A team takes each seed, and fits it to the edges of its own level for as long
// as it gains support. Unless the fit is to be rough, it then follows it down the pyramid while the finer edges agree.
#include "kernels/evidence/samples.h"

// A seed looks for edges within a pixel and this share of its radius, up to so many pixels.
#define SEED_TOLERANCE_SHARE 0.12f
#define MAX_SEED_TOLERANCE 3.0f
// How hard a disc is pulled towards a circle: so hard that it stays one.
#define DISC_ROUNDNESS 100.0f

// The window closes from phase to phase.
enum { Growing, Settling, Judging };

INLINE float toleranceOf(int phase, Conic conic, bool hasPolarity)
{
    // A coarser level saw an edge given as input as a stroke, and followed one of its sides.
    const float wide = min(1.0f + SEED_TOLERANCE_SHARE * conic.radius, MAX_SEED_TOLERANCE) +
                       (hasPolarity ? 0.0f : 0.5f * MAX_SEED_TOLERANCE);
    return phase == Growing ? wide : phase == Settling ? WIDE_TOLERANCE : TOLERANCE;
}

INLINE bool isPlausible(Conic conic, float minAxisRatio, Level level)
{
    const float a = conic.radius + ovalOf(conic);
    const float b = conic.radius - ovalOf(conic);
    return b > 1.0f && b >= minAxisRatio * a && a < 2.0f * (level.width + level.height);
}

// Moves the conic to the least-squares fit. Gives the semi-axes' variances for samples of variance 1, or 0. With a
// `pull` towards a circle, both are the radius's.
INLINE float2 solveConic(__local const ConicSamples* samples, float pull, Conic* conic)
{
    const float oval = ovalOf(*conic);
    const float2 major = pull > 0 ? 0 : oval > 0 ? (float2)(conic->ovalX, conic->ovalY) / oval : (float2)(1, 0);
    const float2 slopes[Unknowns] = {0, 0, 1, (float2)(major.x, -major.x), (float2)(major.y, -major.y)};
    float8 rows[Unknowns];
#pragma unroll
    for (int row = 0; row < Unknowns; ++row)
        rows[row] = (float8)(samples->sums[row].lo, samples->sums[row].s45, slopes[row]);
    rows[3].s35 += pull * (float2)(1, -conic->ovalX);
    rows[4].s45 += pull * (float2)(1, -conic->ovalY);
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
// picture counts half against it.
INLINE float unbrokenShare(__local const ConicSamples* samples, int count)
{
    float8 visible = 0, followed = 0;
    for (int i = 0; i < count; i += 8) {
        const int8 isUnbroken = (eightAt(samples->weights, i) > 0) & (beside(samples->weights, count, i, -1) > 0) &
                                (beside(samples->weights, count, i, 1) > 0);
        const float8 turn = eightAt(samples->turns, i) * (1.0f / MAX_TURN);
        visible += eightAt(samples->lengths, i) > 0 ? 1.0f : 0.0f;
        followed += isUnbroken ? 1.0f - turn * turn : 0.0f;
    }
    return 2.0f * sumOf(followed) / (count + sumOf(visible));
}

// A fit may have drifted to edges of the other polarity than its seed's, such as the far side of a stroke. 0 if
// they are mixed.
INLINE int polarityOf(__local const ConicSamples* samples, int count)
{
    float8 brighterOutside = 0, brighterInside = 0;
    for (int i = 0; i < count; i += 8) {
        brighterOutside += eightAt(samples->heights, i) > 0 ? 1.0f : 0.0f;
        brighterInside += eightAt(samples->heights, i) < 0 ? 1.0f : 0.0f;
    }
    const float outside = sumOf(brighterOutside), inside = sumOf(brighterInside);
    return outside > POLARITY_ODDS * inside ? 1 : inside > POLARITY_ODDS * outside ? -1 : 0;
}

// `search` found the samples, which then moved its conic to `conic`.
INLINE ConicFit refinedFit(ConicFit fit, __local const ConicSamples* samples, ConicSearch search, int level,
                           Conic conic, float2 variances)
{
    const CurveEvidence evidence = weighCurve(samples, search, level);
    const float hits = hitCount(samples, search.count);
    const float scale = 1 << level;
    const float2 errors = scale * sqrt(variances * noiseVariance(evidence, hits, search.spread, Unknowns));
    const float covered = hits / search.count;
    // A rough outline scores on the level where it is round.
    const bool keepsCoarser = conic.radius >= MIN_LEVEL_RADIUS;
    if (!keepsCoarser || covered >= fit.score) {
        fit.score = covered;
        fit.firstSections = evidence.firstSections;
        fit.lastSections = evidence.lastSections;
    }
    fit.unbroken = max(unbrokenShare(samples, search.count), keepsCoarser ? fit.unbroken : 0.0f);
    fit.conic = scaledConic(conic, scale);
    fit.aError = errors.x;
    fit.bError = errors.y;
    fit.residual = evidence.residual * scale;
    fit.covered = covered;
    fit.scatter = evidence.residual;
    fit.contrast = evidence.contrast;
    fit.level = level;
    return fit;
}

// Lists the fit, or the middle of the stroke that it is a side of. Whatever touches a ring hides one side of it, and
// the rim of a neighbour can pass for that side. So where only some of it shows, the verifier chooses between the two.
INLINE void listOutlines(ConicFit fit, FarSide far, Level full, __global int* cells, int capacity, __global int* fits)
{
    if (far.share < MAJORITY)
        listFit(fit, full, cells, capacity, fits);
    fit.conic.radius += 0.5f * far.width;
    fit.strokeWidth = fabs(far.width);
    if (far.share >= MIN_SHARE && fit.conic.radius > ovalOf(fit.conic) + 1.0f)
        listFit(fit, full, cells, capacity, fits);
}

// Level 0 has no smoothing if it has no polarity.
KERNEL fitConics(__global const int* bits, __global const int* features, __constant Level* levels,
                 __global const int* edgeCounts, int hasPolarity, float spread, ConicModel model, int isRough,
                 __global const int* seeds, __global const float* merits, __global int* cells, int capacity,
                 __global int* fits)
{
    __local ConicSamples samples;
    // A rough fit may span two discs.
    const float minAxisRatio = isRough ? min(model.minAxisRatio, 0.5f) : model.minAxisRatio;
    FOR_TEAMS (item, listSize(seeds, capacity, fits)) {
        const ConicSeed seed = LIST_ITEMS(ConicSeed, seeds)[item];
        Conic conic = seed.conic;
        ConicFit fit = {.polarity = model.polarity ? model.polarity : seed.polarity, .level = -1, .isRough = isRough};
        FarSide far = {0, 0};
        int level = seed.level;
        int phase = seed.isDisc ? Settling : Growing;
        int repeats = 0;
        const float minSupport = isRough ? model.minSupport * leniencyOf(edgeCounts, level) : 0;
        float lastShare = seed.share;
        bool goesOn =
            (seed.merit == 0 || seed.merit == merits[seed.contest]) && isPlausible(conic, minAxisRatio, levels[level]);
        while (goesOn) {
            const EdgeMap map = {bits, features, levels[level], hasPolarity || level > 0};
            const bool isExact = phase == Judging && !isRough;
            const bool isLast = isExact && level == 0;
            const int count = placeCount(2.0f * M_PI_F * conic.radius, 0, isLast ? MaxSamples : isRough ? 32 : 64);
            const ConicSearch search = {conic,
                                        WHOLE_CIRCLE,
                                        count,
                                        fit.polarity,
                                        model.polarity != 0,
                                        toleranceOf(phase, conic, map.hasPolarity),
                                        isLast ? model.maxStrokeWidth + 0.5f : 0,
                                        map.hasPolarity ? spread : 0};
            sampleConic(map, search, false, &samples);
            TEAM_SYNC();
            const float share = hitCount(&samples, count) / count;
            const bool grows = phase == Growing && level == seed.level && share > lastShare && share < 1;
            // Most rough fits are hopeless from the start, even if their radius gains a pixel.
            goesOn = share >= MIN_SHARE && share * sqrt(0.5f * (conic.radius + 1.0f)) >= minSupport;
            sumTerms(&samples, goesOn ? count : 0, Unknowns);
            TEAM_SYNC();

            const float pull = count * (seed.isDisc ? DISC_ROUNDNESS : model.roundness);
            const float2 variances = goesOn ? solveConic(&samples, pull, &conic) : 0;
            goesOn = variances.x > 0 && variances.y > 0 && isPlausible(conic, minAxisRatio, map.level);
            const int polarity = polarityOf(&samples, goesOn && phase != Growing && map.hasPolarity ? count : 0);
            fit.polarity = polarity ? polarity : fit.polarity;
            if (goesOn && phase == Judging) {
                const ConicFit finer = refinedFit(fit, &samples, search, level, conic, variances);
                // Edges that agree so closely are one curve however few they are, as on a dotted one.
                goesOn = finer.covered >= MAJORITY * fit.covered || 2 * finer.scatter < EDGE_ERROR;
                fit = goesOn ? finer : fit;
                // The sides of a stroke keep their polarity, and are nearer to each other than to the centre.
                far = farSideOf(&samples, goesOn && polarity && isLast ? count : 0,
                                min(model.maxStrokeWidth, conic.radius));
                goesOn = goesOn && isExact && level > 0;
                conic = scaledConic(conic, 2.0f);
                --level;
            }
            const float move = fabs(conic.radius - search.conic.radius) +
                               lengthOf2((float2)(conic.x - search.conic.x, conic.y - search.conic.y));
            const bool settles = phase == Settling && level == 0 && move > SETTLED_SHIFT;
            if (!(grows || settles) || ++repeats >= MAX_PASSES)
                phase = phase == Judging ? Growing : isRough ? Judging : phase + 1;
            lastShare = share;
            // PoCL 7 aborts if the branch above follows this barrier.
            TEAM_SYNC();
        }
        // On the coarse levels of an edge map there are only the sides of its strokes.
        const bool isShown = hasPolarity || isRough ? fit.level >= 0 : fit.level == 0;
        const float support = 0.5f * (fit.covered + fit.unbroken) * sqrt(0.5f * conic.radius);
        if (LANE == 0 && isShown && support >= minSupport)
            listOutlines(fit, far, levels[0], cells, capacity, fits);
    }
}
