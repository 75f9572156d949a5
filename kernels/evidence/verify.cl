// Gives outlines their odds. A team takes each.
#include "kernels/evidence/network.h"

// The verifier's offsets are in this share of the ray.
#define OFFSET_UNIT 0.02f
// An outline is fitted again where the verifier would move it by more than this share of its radius, and these pixels.
#define MIN_MOVE_SHARE 0.025f
#define MIN_MOVE_PIXELS 0.5f
// That fit starts on the level where the radius is from this to twice as many pixels.
#define REFIT_RADIUS 24.0f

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

INLINE void listMoved(Conic conic, int polarity, __local const float* offsets, int levelCount, int capacity,
                      __global int* seeds)
{
    const Conic moved = movedConic(conic, offsets);
    const float distance = fabs(moved.radius - conic.radius) +
                           lengthOf2((float2)(moved.x - conic.x, moved.y - conic.y)) +
                           lengthOf2((float2)(moved.ovalX - conic.ovalX, moved.ovalY - conic.ovalY));
    if (!(distance > MIN_MOVE_PIXELS + MIN_MOVE_SHARE * conic.radius && distance < conic.radius))
        return;
    const int level = clamp((int)roughLog2(moved.radius * (1.0f / REFIT_RADIUS)), 0, levelCount - 1);
    const ConicSeed seed = {scaledConic(moved, as_float(as_int(1.0f) - (level << 23))), level, polarity, .contest = -1};
    APPEND(ConicSeed, seeds, capacity, seed);
}

INLINE void record(__global ConicFit* fit, float screen, __local const Activations* state)
{
    const bool isJudged = screen >= MIN_SCREEN_LOG_ODDS;
    // A fit is less often right than near.
    fit->logOdds = isJudged ? state->outputs[LogOdds] : screen - 2.0f;
    fit->exactLogOdds = isJudged ? state->outputs[ExactLogOdds] : screen - 4.0f;
    fit->nearLogOdds = isJudged ? state->outputs[NearLogOdds] : screen;
    fit->isVerified = 1;
}

enum { Skip, List, Verify };

// Lists in `next` either the distinct fits, if `isLast`, or seeds where it sees an outline beside a fit.
KERNEL verifyFits(__global const uchar* blurred, int chromaOffset, __constant Level* levels, int levelCount,
                  float spread, __global const float* weights, __global const int* cells, __global int* list,
                  int capacity, int isLast, int nextCapacity, __global int* next)
{
    __local Activations state;
    __local int task;
    const ColourPyramid picture = {blurred, chromaOffset, levelCount, spread};
    __global ConicFit* fits = (__global ConicFit*)(list + ListHeader);
    FOR_TEAMS (item, listSize(list, capacity, next)) {
        __global ConicFit* fit = fits + item;
        if (LANE == 0)
            task = hasBetterDuplicate(fits, item, levels[0], cells) ? Skip : fit->isVerified ? List : Verify;
        TEAM_SYNC();
        const int own = task;
        float screen = -MAXFLOAT;
        if (own == Verify) {
            placeOnConic(fit, levelCount, &state.outline);
            screen = screenOutline(picture, levels, weights, &state);
        }
        if (screen >= MIN_SCREEN_LOG_ODDS)
            judgeOutline(weights, &state);
        if (LANE == 0 && own == Verify) {
            record(fit, screen, &state);
            if (!isLast && fit->nearLogOdds > PROMISING_LOG_ODDS)
                listMoved(fit->conic, fit->polarity, state.strip[0], levelCount, nextCapacity, next);
        }
        if (LANE == 0 && own != Skip && isLast)
            APPEND(ConicFit, next, nextCapacity, *fit);
        TEAM_SYNC();
    }
}

KERNEL verifyLines(__global const uchar* blurred, int chromaOffset, __constant Level* levels, int levelCount,
                   float spread, __global const float* weights, __global const StraightOutline* lines, int count,
                   __global float* logOdds)
{
    __local Activations state;
    const ColourPyramid picture = {blurred, chromaOffset, levelCount, spread};
    FOR_TEAMS (item, count) {
        placeOnLine(lines[item], &state.outline);
        screenOutline(picture, levels, weights, &state);
        judgeOutline(weights, &state);
        if (LANE == 0)
            logOdds[item] = state.outputs[LogOdds];
    }
}
