// Fits each seed on the level where it was found, then follows it down the pyramid to full size. Its evidence is taken
// on the first level where it is large enough to be told from a polygon. A team takes each seed.
#include "kernels/circle/bands.h"
#include "kernels/circle/survey.h"

#define VERDICT_RADIUS 24.0f
#define MAX_OVAL 0.16f
#define PASSES 3

INLINE bool isPlausible(Outline outline, float startRadius)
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

// `spread` is the variance of the smoothing along an edge.
INLINE void recordFit(CircleFit* fit, Outline outline, int level, Evidence evidence, int count, float variance,
                      float spread)
{
    const float scale = 1 << level;
    const float scatter = evidence.scatter;
    const float oval = 0.5f * (outline.ovalX * outline.ovalX + outline.ovalY * outline.ovalY);
    // Smoothing makes neighbouring samples err together, over 2 sqrt(pi spread) pixels.
    const float together = max(1.0f, 3.545f * sqrt(spread) * count / (2.0f * M_PI_F * outline.radius));
    const float independent = evidence.covered * count / together;
    fit->residual = sqrt(scatter * scatter + oval) * scale;
    fit->radiusError = scatter * scale * sqrt(variance * together * independent / max(independent - 5.0f, 1.0f));
    // It also draws a curved edge inwards.
    outline.radius += 0.5f * spread / outline.radius;
    fit->outline = rescaled(outline, scale);
    fit->level = level;
}

// `least` is the share of the outline below which a seed is given up. Level 0 has no smoothing if it has no polarity.
KERNEL fitCircles(__global const int* bits, __global const int* features, __constant Level* levels, int hasPolarity,
                  float spread, __global const float* directions, __global const int* seeds, int seedCapacity,
                  CircleRange range, float least, float leastLinked, int capacity, __global int* fits)
{
    __local Samples samples;
    __local SurveySamples surroundings;
    FOR_TEAMS (item, listSize(seeds, seedCapacity, fits)) {
        const CircleSeed seed = LIST_ITEMS(CircleSeed, seeds)[item];
        Outline outline = seed.outline;
        CircleFit fit = {.polarity = seed.polarity, .level = -1};
        int level = seed.level;
        int pass = 0;
        bool goesOn = true;
        while (goesOn) {
            const bool isJudged = fit.level >= 0;
            const EdgeMap map = {bits, features, levels[level], hasPolarity || level > 0};
            const bool isLastPass = pass == PASSES - 1;
            const bool isRecorded = isLastPass && (isJudged || level == 0 || outline.radius >= VERDICT_RADIUS);
            const int count = directionCount(outline.radius, !isRecorded              ? 32
                                                             : isJudged && level == 0 ? MaxDirections
                                                                                      : 64);
            const float reach = reachOf(pass, outline.radius, level == seed.level, map.hasPolarity);
            sampleOutline(map, outline, seed.polarity, range.polarity != 0, directions, count, reach, &samples);
            TEAM_SYNC();
            sumProducts(&samples, count);
            TEAM_SYNC();

            // On a new level the edges may all lie near the rim of the window, where they weigh little.
            const float share = samples.sums[0].s0 / count * (pass == 0 && level < seed.level ? 2.5f : 1.0f);
            const float variance = solveOutline(&samples, count, &outline);
            goesOn = variance > 0 && share >= (isJudged ? 0.5f * fit.evidence.covered : least) &&
                     isPlausible(outline, seed.outline.radius * (1 << (seed.level - level)));
            if (goesOn && isRecorded) {
                Evidence evidence = weighEvidence(&samples, count, outline.radius);
                evidence.clutter = fit.evidence.clutter;
                if (!isJudged || level == 0) {
                    const Survey survey = surveyOutline(map, outline, seed.polarity, directions, &surroundings);
                    evidence.clutter = survey.clutter;
                    if (level == 0) {
                        fit.inner = survey.inner;
                        fit.outer = survey.outer;
                    }
                }
                if (!isJudged)
                    fit.evidence = evidence;
                fit.finest = evidence;
                recordFit(&fit, outline, level, evidence, count, variance, map.hasPolarity ? spread : 0.0f);
            }

            pass = isLastPass ? 0 : pass + 1;
            if (isLastPass) {
                goesOn = goesOn && level > 0;
                outline = rescaled(outline, 2.0f);
                --level;
            }
            // PoCL 7 aborts if the branch above follows this barrier.
            TEAM_SYNC();
        }
        if (LANE == 0 && fit.level >= 0 && fit.evidence.linked >= leastLinked) {
            fit.polarity = hasPolarity ? fit.polarity : 0;
            APPEND(CircleFit, fits, capacity, fit);
        }
    }
}
