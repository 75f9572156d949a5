// What tracing and settling a straight piece of edge share.
#pragma once

#include "kernels/common/features.h"
#include "kernels/common/straight_edge.h"
#include "kernels/segment/shared.h"

typedef struct SegmentTrace SegmentTrace;

#define REACH 1.0f
// Edges given as input lie on whole pixels.
#define COARSE_TOLERANCE 1.5f

// `line` is an intercept and a slope.
INLINE EdgeHits edgesOnLine(Axes axes, float2 line, float2 normal, Ints major, Ints isWanted)
{
    const float tolerance = axes.map.hasPolarity ? REACH : COARSE_TOLERANCE;
    return findEdges(axes, isWanted ? major : -1, line.x + line.y * toFloats(major), normal, tolerance,
                     axes.map.hasPolarity ? 0.0f : tolerance, SEGMENT_MAX_TURN);
}

// A least-squares line through points relative to `origin`.
typedef struct {
    float2 origin;
    float count;
    float2 sum;
    float2 products;
} Moments;

INLINE void addPoints(Moments* moments, float8 major, float8 minor, int8 counts)
{
    major = counts ? major - moments->origin.x : 0.0f;
    minor = counts ? minor - moments->origin.y : 0.0f;
    moments->count += sumOf(counts ? 1.0f : 0.0f);
    moments->sum += (float2)(sumOf(major), sumOf(minor));
    moments->products += (float2)(sumOf(major * major), sumOf(major * minor));
}

// The intercept and the slope.
INLINE float2 lineOf(Moments moments, float priorSlope, float priorWeight)
{
    const float2 mean = moments.sum * (1.0f / moments.count);
    const float2 spread = moments.products - moments.sum * mean.x;
    const float slope = (spread.y + priorWeight * priorSlope) / (spread.x + priorWeight);
    return (float2)(moments.origin.y + mean.y - slope * (moments.origin.x + mean.x), slope);
}

INLINE float2 normalOf(float slope, int side)
{
    return (float2)(-slope, 1.0f) * (side / sqrt(1.0f + slope * slope));
}

// As edgeNumbers(), but the row may lie outside the picture.
INLINE Ints numbersAlong(Axes axes, Ints major, Ints row, Ints isWanted)
{
    const int rows = axes.isSteep ? axes.map.level.width : axes.map.level.height;
    return edgeNumbers(axes.map, axes.isSteep ? row : major, axes.isSteep ? major : row,
                       isWanted & (row >= 0) & (row < rows));
}

// A scrap at the end of a strip may be the tail of a long segment.
INLINE bool isWorthKeeping(int first, int last, float slope, float minLength)
{
    const float steps = last - first + 1;
    const bool touchesStripEnd = first % SegmentStrip <= 1 || last % SegmentStrip >= SegmentStrip - 2;
    return steps * steps * (1.0f + slope * slope) >= minLength * minLength || (steps >= 3 && touchesStripEnd);
}
