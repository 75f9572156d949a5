// Gives outlines their odds. A team takes each.
#include "kernels/evidence/network.h"

// The verifier's offsets are in this share of the ray.
#define OFFSET_UNIT 0.02f

// Outlines that lie close together hide each other on the coarse levels. So around a good fit its own level is searched
// again, in windows of sizes up to so many times its own.
#define MAX_WINDOW_SCALE 4.0f
#define WINDOW_TOLERANCE (MaxProbeTolerance - 1.0f)

// The conic nearest to the places once each has moved along its ray. In the frame where the old one is the unit circle,
// that is the offsets' Fourier series up to its second terms.
INLINE Conic movedConic(Conic conic, __local const float* offsets)
{
    float8 sums[5] = {0};
    for (int i = 0; i < Places; i += 8) {
        const float8 cosine = vload8(0, placeCosines + i);
        const float8 sine = vload8(0, placeCosines + 3 * Places / 4 + i);
        const float8 offset = eightPlaces(offsets, i) * (2.0f * OFFSET_UNIT / Places);
        sums[0] += 0.5f * offset;
        sums[1] += offset * cosine;
        sums[2] += offset * sine;
        sums[3] += offset * (cosine * cosine - sine * sine);
        sums[4] += offset * (2.0f * cosine * sine);
    }
    const float growth = 1.0f + sumOf(sums[0]);
    const float2 shift = (float2)(sumOf(sums[1]), sumOf(sums[2]));
    const float2 stretch = (float2)(sumOf(sums[3]), sumOf(sums[4]));
    // As complex numbers, a conic takes u to radius u + oval conj(u).
    const float2 oval = (float2)(conic.ovalX, conic.ovalY);
    const float2 centre = conic.radius * shift + shift.x * oval - shift.y * perpendicular(oval);
    const float2 along = (float2)(conic.radius * growth, 0) + stretch.x * oval - stretch.y * perpendicular(oval);
    const float2 against = conic.radius * stretch + growth * oval;
    const float radius = lengthOf2(along);
    const float2 newOval = (along.x * against + along.y * perpendicular(against)) / radius;
    return (Conic){conic.x + centre.x, conic.y + centre.y, radius, newOval.x, newOval.y};
}

INLINE Conic conicOnLevel(Conic conic, int level)
{
    return scaledConic(conic, as_float(as_int(1.0f) - (level << 23)));
}

// What is worth an exact fit: a rough one itself, where the verifier sees the outline, and a disc at either end.
INLINE void listRefits(__global const ConicFit* fit, ConicModel model, __local const float* offsets, int capacity,
                       __global int* seeds)
{
    const Conic conic = fit->conic;
    const Conic moved = movedConic(conic, offsets);
    const float distance = distanceBetween(conic, moved);
    const int level = clamp((int)roughLog2(conic.radius * (1.0f / MIN_LEVEL_RADIUS)), 0, fit->level);
    // An ellipse may yet grow along the edges. A circle that did would hop to its neighbours.
    const ConicSeed own = {conicOnLevel(conic, fit->level), fit->level, fit->polarity, .share = model.roundness > 0};
    if (fit->isRough)
        APPEND(ConicSeed, seeds, capacity, own);
    if (distance > duplicateTolerance(conic) && distance < conic.radius)
        APPEND(ConicSeed, seeds, capacity, ((ConicSeed){conicOnLevel(moved, level), level, fit->polarity}));

    const float oval = ovalOf(conic);
    if (2.0f * oval < EDGE_ERROR)
        return;
    const float2 major =
        conic.ovalX >= 0 ? (float2)(oval + conic.ovalX, conic.ovalY) : (float2)(conic.ovalY, oval - conic.ovalX);
    // An oval may be two discs: a thing and its shadow, or two that overlap. Each bends as its end of the oval does.
    const float radius = (conic.radius - oval) * (conic.radius - oval) / (conic.radius + oval);
    for (int side = -1; side <= 1; side += 2) {
        const float2 shift = major * (side * (conic.radius + oval - radius) / lengthOf2(major));
        const Conic disc = {conic.x + shift.x, conic.y + shift.y, radius, 0, 0};
        APPEND(ConicSeed, seeds, capacity, ((ConicSeed){conicOnLevel(disc, level), level, .isDisc = 1}));
    }
}

INLINE void listWindows(Conic conic, int index, Level level, ConicModel model, int capacity, __global int* windows)
{
    const float scale = 1.0f / (1 << index);
    conic = scaledConic(conic, scale);
    const float first = max(model.minRadius * scale - 2.0f, MIN_LEVEL_RADIUS);
    const float farthest = max(0.5f * max(level.width, level.height), conic.radius + WINDOW_TOLERANCE);
    const float last = min(min(MAX_WINDOW_SCALE * conic.radius, model.maxRadius * scale + 2.0f), farthest);
    const float step = 2.0f * (WINDOW_TOLERANCE - 1.0f);
    FOR_LANES (i, (int)ceil((last - first) / step)) {
        const Conic middle = resizedConic(conic, (first + (i + 0.5f) * step) / conic.radius);
        APPEND(ConicSeed, windows, capacity, ((ConicSeed){middle, index, model.polarity, WINDOW_TOLERANCE}));
    }
}

INLINE ConicFit withOdds(ConicFit fit, bool isJudged, float screen, __local const Activations* state)
{
    fit.logOdds = isJudged ? state->outputs[LogOdds] : screen;
    fit.exactLogOdds = isJudged ? state->outputs[ExactLogOdds] : screen;
    fit.nearLogOdds = isJudged ? state->outputs[NearLogOdds] : screen;
    return fit;
}

INLINE void followUp(__global const ConicFit* fit, bool isJudged, float screen, __local const Activations* state,
                     __constant Level* levels, ConicModel model, bool leadsOn, int capacity, __global int* seeds,
                     __global int* windows, __global int* verified)
{
    const float near = isJudged ? state->outputs[NearLogOdds] : -INFINITY;
    if (LANE == 0 && (fit->isRough ? near >= model.minLogOdds : leadsOn && near > 0))
        listRefits(fit, model, state->strip[0], capacity, seeds);
    if (LANE == 0 && ((isJudged && !fit->isRough) || model.listsAll))
        APPEND(ConicFit, verified, capacity, withOdds(*fit, isJudged, screen, state));
    if (leadsOn && near > model.minWindowLogOdds && fit->unbroken >= MIN_SHARE)
        listWindows(fit->conic, fit->level, levels[fit->level], model, capacity, windows);
}

// Without a `lineCount`, the list holds fits. A rough one that may be real leads to `seeds`. Distinct exact ones go to
// `verified`, and with `leadsOn` the good ones lead to more seeds and to `windows`. With it, the list is so many lines,
// and `verified` gets the log odds of each. One kernel serves both, since each takes a CPU driver a second to compile.
KERNEL verify(__global const uchar* blurred, int chromaOffset, __constant Level* levels, int levelCount, float spread,
              __global const float* weights, int lineCount, ConicModel model, int leadsOn, __global const int* cells,
              __global int* list, int capacity, __global int* seeds, __global int* windows, __global int* verified)
{
    __local Activations state;
    __local int isDistinct;
    const ColourPyramid picture = {blurred, chromaOffset, levelCount, spread};
    __global ConicFit* fits = (__global ConicFit*)(list + ListHeader);
    FOR_TEAMS (item, lineCount ? lineCount : listSize(list, capacity, verified)) {
        __global ConicFit* fit = fits + item;
        __global const StraightOutline* line = (__global const StraightOutline*)list + item;
        if (LANE == 0)
            isDistinct = lineCount || !hasBetterDuplicate(fits, item, levels[0], cells);
        TEAM_SYNC();
        const bool isScreened = isDistinct;
        float screen = -MAXFLOAT;
        if (isScreened) {
            if (lineCount)
                placeOnLine(*line, &state.outline);
            else
                placeOnConic(fit, levelCount, &state.outline);
            TEAM_SYNC();
            screen = screenOutline(picture, levels + (lineCount ? line->level : 0), weights, &state);
        }
        const bool isJudged = isScreened && screen >= model.minLogOdds;
        if (isJudged)
            judgeOutline(weights, &state);
        if (lineCount && LANE == 0)
            verified[item] = as_int(state.outputs[LogOdds]);
        if (!lineCount && isScreened)
            followUp(fit, isJudged, screen, &state, levels, model, leadsOn, capacity, seeds, windows, verified);
        TEAM_SYNC();
    }
}
