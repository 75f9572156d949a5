// Fits each seed on the level where it was found, then follows it down the pyramid while the finer edges agree. A team
// takes each seed.
#include "kernels/circle/bands.h"
#include "kernels/circle/survey.h"

// The score is the best on the levels from where the radius is the first of these to where it reaches the second. So a
// rough outline counts at the scale where it is round.
#define MIN_SCORE_RADIUS 10.0f
#define MAX_SCORE_RADIUS 24.0f
// Edges that lie this close to the outline, in pixels, are one curve even where they are broken.
#define DASH_SCATTER 0.2f
#define MAX_OVAL 0.16f
#define PASSES 3

INLINE bool isPlausible(Conic outline, float startRadius)
{
    const float oval = MAX_OVAL * outline.radius;
    return outline.radius > max(1.0f, 0.7f * startRadius) && outline.radius < 1.4f * startRadius &&
           outline.ovalX * outline.ovalX + outline.ovalY * outline.ovalY <= oval * oval;
}

// The window closes from pass to pass.
INLINE float reachOf(int pass, float radius, bool isFirstLevel, bool hasPolarity)
{
    const float near = clamp(0.035f * radius, 0.9f, 1.5f);
    if (pass > 0)
        return pass == PASSES - 1 ? near : near + 0.5f;
    // The coarser level saw an edge given as input as a stroke, and followed one of its sides.
    return isFirstLevel ? min(1.0f + 0.12f * radius, 3.0f) : hasPolarity ? 3.0f : 4.5f;
}

// Of the 64 sections, with gaps of up to four, as between dashes, filled in.
INLINE float bridgedShare(ulong sections)
{
    for (int i = 0; i < 2; ++i)
        sections |= rotate(sections, 1UL) | rotate(sections, 63UL);
    for (int i = 0; i < 2; ++i)
        sections &= rotate(sections, 1UL) & rotate(sections, 63UL);
    return popcount(sections) / 64.0f;
}

// `spread` is the variance of the smoothing along an edge.
INLINE void recordFit(ConicFit* fit, Conic outline, int level, Evidence evidence, int count, float variance,
                      float spread)
{
    const float scale = 1 << level;
    const float scatter = evidence.scatter;
    const float oval = 0.5f * (outline.ovalX * outline.ovalX + outline.ovalY * outline.ovalY);
    // Smoothing makes neighbouring samples err together, over 2 sqrt(pi spread) pixels.
    const float together = max(1.0f, 3.545f * sqrt(spread) * count / (2.0f * M_PI_F * outline.radius));
    const float independent = evidence.covered * count / together;
    fit->residual = sqrt(scatter * scatter + oval) * scale;
    fit->aError = fit->bError =
        scatter * scale * sqrt(variance * together * independent / max(independent - 5.0f, 1.0f));
    // It also draws a curved edge inwards.
    outline.radius += 0.5f * spread / outline.radius;
    fit->conic = scaledConic(outline, scale);
    fit->level = level;
    fit->contrast = evidence.contrast;
    fit->polarity = evidence.polarity;
    fit->covered = evidence.covered;
    fit->scatter = scatter;
    fit->strokeWidth = evidence.strokeWidth * scale;
}

// Whatever touches a ring hides one side of it, and the rim of a neighbour can pass for that side. So between these
// shares of the outline, the verifier chooses between the edge and the middle of the stroke.
#define MIN_FAR_SHARE 0.15f
#define SURE_FAR_SHARE 0.6f

INLINE float farShare(FarSide side, float contrast, float widestStroke)
{
    return fabs(side.offset) <= widestStroke && side.contrast >= MIN_FAR_CONTRAST * contrast ? side.share : 0;
}

// Lists the fit, or the middle of the stroke that it is a side of.
INLINE void listOutlines(ConicFit fit, Survey survey, float widestStroke, Level full, __global int* cells, int capacity,
                         __global int* fits)
{
    const float2 shares = (float2)(farShare(survey.inner, fit.contrast, widestStroke),
                                   farShare(survey.outer, fit.contrast, widestStroke));
    const float share = max(shares.x, shares.y) / fit.covered;
    fit.farShare = share;
    if (share < SURE_FAR_SHARE && (fit.level > 0 || fit.strokeWidth <= widestStroke))
        listFit(fit, full, cells, capacity, fits);
    const float offset = shares.x > shares.y ? survey.inner.offset : survey.outer.offset;
    fit.conic.radius += 0.5f * offset;
    fit.strokeWidth = fabs(offset);
    fit.farShare = 0;
    if (share >= MIN_FAR_SHARE && fit.conic.radius > ovalOf(fit.conic) + 1.0f)
        listFit(fit, full, cells, capacity, fits);
}

// `usualLeast` is the share of the outline below which a seed is given up. Level 0 has no smoothing if it has no
// polarity.
KERNEL fitCircles(__global const int* bits, __global const int* features, __constant Level* levels, int hasPolarity,
                  float spread, float widestStroke, __global const float* directions, __global const int* seeds,
                  int seedCapacity, CircleRange range, float usualLeast, float leniency, float leastLinked,
                  __global int* cells, int capacity, __global int* fits)
{
    __local Samples samples;
    __local SurveySamples surroundings;
    FOR_TEAMS (item, listSize(seeds, seedCapacity, fits)) {
        const ConicSeed seed = LIST_ITEMS(ConicSeed, seeds)[item];
        Conic outline = seed.conic;
        // Where the verifier has placed an outline, any edge there will do.
        const bool isMoved = seed.contest < 0;
        const int polarity = range.polarity ? range.polarity : isMoved ? 0 : seed.polarity;
        Survey survey = {0};
        ConicFit fit = {.level = -1};
        int level = seed.level;
        int pass = 0;
        const float least = usualLeast * leniencyAt(seed.level, leniency);
        float leastShare = least;
        bool isScored = false;
        bool goesOn = true;
        while (goesOn) {
            const EdgeMap map = {bits, features, levels[level], hasPolarity || level > 0};
            const bool isLastPass = pass == PASSES - 1;
            const bool isFine = isLastPass && (level == 0 || outline.radius >= MAX_SCORE_RADIUS);
            const int count = directionCount(outline.radius, !isFine                  ? 32
                                                             : isScored && level == 0 ? MaxDirections
                                                                                      : 64);
            const float reach = reachOf(pass, outline.radius, level == seed.level, map.hasPolarity);
            sampleOutline(map, outline, polarity, range.polarity != 0, polarity == 0, directions, count, reach,
                          &samples);
            TEAM_SYNC();
            sumProducts(&samples, count);
            TEAM_SYNC();

            // On a new level the edges may all lie near the rim of the window, where they weigh little.
            const float share = samples.sums[0].s0 / count * (pass == 0 && level < seed.level ? 2.5f : 1.0f);
            const float variance = solveOutline(&samples, count, &outline);
            goesOn = variance > 0 && share >= leastShare &&
                     isPlausible(outline, seed.conic.radius * (1 << (seed.level - level)));
            if (goesOn && isLastPass) {
                const Evidence evidence = weighEvidence(&samples, count, outline.radius);
                if (level == 0)
                    survey =
                        surveyOutline(map, outline, polarity ? polarity : evidence.polarity, directions, &surroundings);
                if (!isScored) {
                    fit.score =
                        max(evidence.scatter < DASH_SCATTER ? bridgedShare(evidence.sections) : evidence.covered,
                            outline.radius < 2.0f * MIN_SCORE_RADIUS ? 0.0f : fit.score);
                    fit.unbroken = evidence.linked;
                    fit.firstSections = (uint)evidence.sections;
                    fit.lastSections = (uint)(evidence.sections >> 32);
                    leastShare = isFine ? 0.5f * evidence.covered : least;
                }
                fit.score = max(fit.score, evidence.covered);
                isScored = isFine;
                recordFit(&fit, outline, level, evidence, count, variance, map.hasPolarity ? spread : 0.0f);
            }

            pass = isLastPass ? 0 : pass + 1;
            if (isLastPass) {
                goesOn = goesOn && level > 0;
                outline = scaledConic(outline, 2.0f);
                --level;
            }
            // PoCL 7 aborts if the branch above follows this barrier.
            TEAM_SYNC();
        }
        // On the coarse levels of an edge map there are only the sides of its strokes.
        if (LANE == 0 && (hasPolarity ? fit.level >= 0 : fit.level == 0) && fit.unbroken >= (isMoved ? 0 : leastLinked))
            listOutlines(fit, survey, widestStroke, levels[0], cells, capacity, fits);
    }
}
