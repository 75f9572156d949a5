// The robust fit of a template's pose. A team takes each seed down the pyramid: every point of the outline finds the
// nearest edge that faces its way, and a step of least squares with Tukey's weights closes the distances along the
// normals (iterative closest point; Chen and Medioni, 1992). Beside place, turn and scale, a fifth unknown moves the
// whole outline towards its brighter side, as blur and exposure do.
#include "kernels/evidence/samples.h"
#include "kernels/template/shared.h"

typedef struct TemplateFit TemplateFit;
typedef struct TemplatePass TemplatePass;
typedef struct TemplatePoints TemplatePoints;
typedef struct TemplatePose TemplatePose;

// On the voting level, a window of so many cells is kept for all steps but the last.
#define ROUGH_CELLS 2.0f
#define ROUGH_STEPS 3
#define FINE_TOLERANCE 1.4f
#define MAX_TOLERANCE 7.0f
// The first window on a finer level.
#define DESCENT_TOLERANCE 2.4f
// Other edges are counted within so many pixels.
#define SURVEY 6.0f
// An edge of the other polarity counts so much: a part may lie on a ground that is darker in places and brighter in
// others.
#define REVERSED_WEIGHT 0.5f
// A real thing may differ from its template. A narrow window then holds one side of it, where a wide one shares the
// difference out. So a finer level's pose is taken only if its edges lie this close, in mean weight.
#define EXACT_CLOSENESS 0.8f
// For each point. They hold what the edges leave open, such as the angle of a disc.
#define ROUGH_DAMPING 0.02f
#define FINE_DAMPING 0.001f
#define SCALE_PULL 0.3f
#define GROWTH_PULL 0.02f

typedef struct {
    TemplatePose pose;
    // In pixels of the level.
    float growth;
    int level;
    int count;
    int polarity;
    float radius;
    float votedScale;
    float tolerance;
    float survey;
    bool takesReversed;
    bool isRough;
} PoseSearch;

INLINE float scaleOf(TemplatePose pose)
{
    return lengthOf2((float2)(pose.a, pose.b));
}

// Fills in the terms and weights, and what each edge counts as its height.
INLINE void sampleOutline(EdgeMap map, PoseSearch search, __global const TemplatePoints* points,
                          __local ConicSamples* samples)
{
    const TemplatePose pose = search.pose;
    const float perPixel = 1.0f / (1 << search.level);
    const float perScale = 1.0f / scaleOf(pose);
    const float perRadius = perScale / search.radius;
    FOR_WIDE_LANES (i, search.count) {
        const Floats armX = pose.a * LOAD(points->x + i) - pose.b * LOAD(points->y + i);
        const Floats armY = pose.b * LOAD(points->x + i) + pose.a * LOAD(points->y + i);
        const Floats normalX = (pose.a * LOAD(points->normalX + i) - pose.b * LOAD(points->normalY + i)) * perScale;
        const Floats normalY = (pose.b * LOAD(points->normalX + i) + pose.a * LOAD(points->normalY + i)) * perScale;
        const Floats x = (pose.x + armX + 0.5f) * perPixel - 0.5f + search.growth * normalX;
        const Floats y = (pose.y + armY + 0.5f) * perPixel - 0.5f + search.growth * normalY;

        const Ints isInRow = magnitudes(normalX) > magnitudes(normalY);
        const Ints across = nearestInts(isInRow ? y : x);
        const Floats perAlong = 1.0f / (isInRow ? normalX : normalY);
        const Floats slide = ((isInRow ? y : x) - toFloats(across)) * (isInRow ? normalY : normalX) * perAlong;
        const Floats span = search.survey * magnitudes(perAlong) + 0.5f;
        Probes probes = makeProbes(map, isInRow, across, (isInRow ? x : y) + slide, span);
        const Ints edgeCount = bitCounts(probes.bits);

        Floats minCost = MAXFLOAT, distance = 0, worth = 0;
        while (hasEdges(probes)) {
            const EdgePixels edges = nextEdges(map, &probes);
            const Floats cosine = edges.normalX * normalX + edges.normalY * normalY;
            const Floats sign = cosine < 0 ? -1.0f : 1.0f;
            // Along the mean of the two normals, two points of one circle are no distance apart.
            const Floats apart =
                ((edges.x - x) * (normalX + sign * edges.normalX) + (edges.y - y) * (normalY + sign * edges.normalY)) *
                0.5f;
            const Ints isReversed = sign * (map.hasPolarity ? search.polarity : 0) < 0;
            const Floats cost = magnitudes(apart) + (isReversed ? search.tolerance : 0.0f);
            const Floats maxCost = search.takesReversed ? minCost : LESSER(minCost, search.tolerance);
            const Ints isBetter = edges.isFound & (magnitudes(cosine) >= TEMPLATE_MIN_COSINE) &
                                  (magnitudes(apart) < search.tolerance) & (cost < maxCost);
            distance = isBetter ? apart : distance;
            worth = isBetter ? (isReversed ? REVERSED_WEIGHT : 1.0f) : worth;
            minCost = isBetter ? cost : minCost;
        }

        const Floats share = distance * (1.0f / search.tolerance);
        const Floats closeness = 1.0f - share * share;
        const Ints isVisible = (x >= 0) & (y >= 0) & (x <= map.level.width - 1) & (y <= map.level.height - 1);
        STORE(samples->terms[0] + i, normalX);
        STORE(samples->terms[1] + i, normalY);
        STORE(samples->terms[2] + i, (normalX * armX + normalY * armY) * perRadius);
        STORE(samples->terms[3] + i, (normalY * armX - normalX * armY) * perRadius);
        STORE(samples->terms[4] + i, (Floats)(1.0f));
        STORE(samples->terms[Distances] + i, distance);
        STORE(samples->weights + i,
              worth * worth * closeness * closeness * (search.isRough ? LOAD(points->strength + i) : 1.0f));
        STORE(samples->heights + i, isVisible ? worth : 0.0f);
        STORE(samples->others + i, toFloats(worth > 0 ? edgeCount - 1 : edgeCount) / (2.0f * span));
        STORE(samples->lengths + i, isVisible ? (Floats)(1.0f) : 0.0f);
    }
}

INLINE float meanOf(__local const float* values, int count)
{
    float8 sums = 0;
    for (int i = 0; i < count; i += 8)
        sums += eightAt(values, i);
    return sumOf(sums) / count;
}

INLINE TemplateFit judgedFit(TemplateFit fit, __local const ConicSamples* samples, int count)
{
    ulong hits = 0;
    for (int i = 0; i < min(count, LeadingPoints); i += 8)
        hits |= (ulong)eightBits(eightAt(samples->heights, i) > 0) << i;
    fit.visible = meanOf(samples->lengths, count);
    fit.supported = meanOf(samples->heights, count);

    fit.density = meanOf(samples->others, count);
    fit.firstHits = (int)hits;
    fit.lastHits = (int)(hits >> 32);
    return fit;
}

INLINE PoseSearch stepped(PoseSearch search, __local const ConicSamples* samples)
{
    const bool isRough = search.isRough;
    float8 rows[Unknowns];
#pragma unroll
    for (int row = 0; row < Unknowns; ++row)
        rows[row] = (float8)(samples->sums[row].lo, samples->sums[row].s45, 0, 0);
    const float damping = search.count * (isRough ? ROUGH_DAMPING : FINE_DAMPING);
    rows[0].s0 += damping;
    rows[1].s1 += damping;
    // A rough fit is pulled towards the scale that voted, or it would shrink onto whatever lies inside the thing.
    const float excess = search.radius * (scaleOf(search.pose) - search.votedScale) / (1 << search.level);
    rows[2].s25 += isRough ? search.count * SCALE_PULL * (float2)(1, -excess) : (float2)(damping, 0);
    rows[3].s3 += damping;
    rows[4].s45 += search.count * (isRough ? 1.0f : GROWTH_PULL) * (float2)(1, -search.growth);
    if (!solveRows(rows, 1e-4f))
        return search;

    const TemplatePose pose = search.pose;
    const float pixel = 1 << search.level;
    const float2 change = (float2)(rows[2].s5, rows[3].s5) * (pixel / (search.radius * scaleOf(pose)));
    search.pose =
        (TemplatePose){pose.x + pixel * rows[0].s5, pose.y + pixel * rows[1].s5,
                       pose.a + change.x * pose.a - change.y * pose.b, pose.b + change.x * pose.b + change.y * pose.a};
    search.growth += rows[4].s5;
    return search;
}

// Fits with less than `minShare` of their outline are given up. What lies outside the picture counts half against them.
KERNEL fitPoses(__global const int* bits, __global const int* features, __constant Level* levels, int hasPolarity,
                __global const TemplatePass* passes, __global const TemplatePoints* allPoints, float minShare,
                __global const int* seeds, int capacity, __global int* fits)
{
    __local ConicSamples samples;
    FOR_TEAMS (item, listSize(seeds, capacity, fits)) {
        TemplateFit fit = LIST_ITEMS(TemplateFit, seeds)[item];
        const TemplatePass pass = passes[fit.pass];
        PoseSearch search = {.pose = fit.pose,
                             .level = pass.votingLevel,
                             .polarity = fit.polarity,
                             .radius = pass.radius,
                             .votedScale = scaleOf(fit.pose)};
        // Counts the steps on a level. Those before 0 are rough.
        int step = -ROUGH_STEPS;
        bool goesOn = true;
        while (goesOn) {
            __global const TemplatePoints* points =
                allPoints + clamp(pass.pointsAtFull + search.level, pass.firstPoints, pass.lastPoints);
            search.isRough = step < 0 || search.level > pass.judgedLevel;
            const bool isJudged = search.level == pass.judgedLevel && step == 0;
            const float wide = clamp(ROUGH_CELLS * pass.cell, FINE_TOLERANCE, MAX_TOLERANCE);
            search.count = search.isRough ? min(points->count, LeadingPoints) : points->count;
            search.tolerance = isJudged     ? pass.tolerance
                               : step < -1  ? wide
                               : step == -1 ? 0.5f * wide
                               : step == 0  ? DESCENT_TOLERANCE
                                            : FINE_TOLERANCE;
            search.survey = isJudged ? SURVEY : search.tolerance;
            search.takesReversed = step > 0 || step == -1 || isJudged;
            const EdgeMap map = {bits, features, levels[search.level], hasPolarity || search.level > 0};
            sampleOutline(map, search, points, &samples);
            TEAM_SYNC();
            const float share =
                2.0f * meanOf(samples.heights, search.count) / (1.0f + meanOf(samples.lengths, search.count));
            goesOn = fit.supported > 0 ? share >= MAJORITY * fit.supported : share >= minShare;
            sumTerms(&samples, goesOn ? search.count : 0, Unknowns);
            TEAM_SYNC();

            if (goesOn) {
                search = stepped(search, &samples);
                fit = isJudged ? judgedFit(fit, &samples, search.count) : fit;
                fit.closeness =
                    search.level == pass.judgedLevel ? meanOf(samples.weights, search.count) : fit.closeness;
                const bool isExact =
                    meanOf(samples.weights, search.count) >= EXACT_CLOSENESS * meanOf(samples.heights, search.count);
                fit.pose = step < -1 || (step > 0 && isExact) ? search.pose : fit.pose;
            }
            const int lastStep = search.level == 0                  ? 2
                                 : search.level <= pass.judgedLevel ? 1
                                 : search.level < pass.votingLevel  ? 0
                                                                    : -1;
            const bool descends = step == lastStep;
            goesOn = goesOn && !(descends && search.level == 0);
            search.level -= descends;
            search.growth = descends ? 0 : search.growth;
            step = descends ? 0 : step + 1;
            // PoCL 7 aborts if a branch follows this barrier.
            TEAM_SYNC();
        }
        if (LANE == 0 && fit.supported > 0)
            APPEND(TemplateFit, fits, capacity, fit);
    }
}
