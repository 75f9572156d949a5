// Looks beside a fitted outline for the far side of a stroke.
#pragma once

#include "kernels/circle/outline_fit.h"

#define SURVEY_DIRECTIONS 32

// The nearest edges of the other polarity on one side of an outline.
typedef struct {
    float share;
    // Means: the distance outwards from the outline, and the height of the step.
    float offset;
    float contrast;
} FarSide;

typedef struct {
    FarSide inner;
    FarSide outer;
} Survey;

// What each direction found. An offset of zero means none.
typedef struct {
    float8 offsets[2][SURVEY_DIRECTIONS / 8];
    float8 heights[2][SURVEY_DIRECTIONS / 8];
} SurveySamples;

INLINE FarSide meanFarSide(__local const SurveySamples* samples, int side, int count)
{
    float8 found = 0, offsets = 0, heights = 0;
    for (int i = 0; i < count / 8; ++i) {
        found += samples->offsets[side][i] != 0 ? 1.0f : 0.0f;
        offsets += samples->offsets[side][i];
        heights += samples->heights[side][i];
    }
    const float hits = max(sumOf(found), 1.0f);
    return (FarSide){sumOf(found) / count, sumOf(offsets) / hits, sumOf(heights) / hits};
}

// The team must meet again before `samples` is reused.
INLINE Survey surveyOutline(EdgeMap map, Conic outline, int polarity, __global const float* directions,
                            __local SurveySamples* samples)
{
    const int count = directionCount(outline.radius, SURVEY_DIRECTIONS);
    const float reach = min((float)SurveyReach, outline.radius + 1.0f);
    FOR_WIDE_LANES (i, count) {
        const Directions direction = loadDirections(directions, count, i);
        Floats offsets[2] = {0, 0};
        Floats heights[2] = {0, 0};
        for (Probes probes = probeOutline(map, outline, direction, reach); hasEdges(probes);) {
            const EdgePixels edges = nextEdges(map, &probes);
            const Crossings found = measureCrossings(map, outline, edges);
            // The rim of a neighbouring disc also faces the outline, but soon turns away.
            const Ints isOpposite =
                edges.isFound & (magnitudes(found.turn) <= 0.5f * CIRCLE_MAX_TURN) & (found.polarity * polarity < 0);
#pragma unroll
            for (int side = 0; side < 2; ++side) {
                const Floats apart = side ? found.distance : -found.distance;
                const Ints isNearest =
                    isOpposite & (apart > 1.0f) & ((offsets[side] == 0) | (apart < magnitudes(offsets[side])));
                offsets[side] = isNearest ? found.distance : offsets[side];
                heights[side] = isNearest ? edges.height : heights[side];
            }
        }
#pragma unroll
        for (int side = 0; side < 2; ++side) {
            STORE((__local float*)samples->offsets[side] + i, offsets[side]);
            STORE((__local float*)samples->heights[side] + i, heights[side]);
        }
    }
    TEAM_SYNC();
    return (Survey){meanFarSide(samples, 0, count), meanFarSide(samples, 1, count)};
}
