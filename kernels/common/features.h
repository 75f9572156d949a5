// What is known of an edge pixel, as a char4: x and y are its unit normal, towards the brighter side, times
// NormalScale; z is how far along that normal the edge really lies, times OffsetScale; w is the height of its step in
// units of two grey levels. A zero normal means that the direction is unknown, and passes every test of direction.
//
// The top bit of w marks the side of a dot, where the normal swings across an axis within the pixel. Dots that keep
// step with the grid may never face along their row, so a straight edge takes such a pixel up to MAX_TURN off.
#pragma once

#include "kernels/common/team.h"

INLINE int2 unpackPoint(uint point)
{
    return (int2)(point & 0xffff, point >> 16);
}

// The levels' lists of edges are taken as one, in runs of `width`, so that no work-item does a share of each in turn.
INLINE int edgeRunCount(__global const int* counts, int levelCount, int width)
{
    int total = 0;
    for (int level = 0; level < levelCount; ++level)
        total += (counts[level] + width - 1) / width;
    return total;
}

// A run's level, and its first edge in that level's list.
INLINE int2 edgeRunAt(__global const int* counts, int run, int width)
{
    int2 at = (int2)(0, run * width);
    for (; at.y >= counts[at.x]; ++at.x)
        at.y -= (counts[at.x] + width - 1) / width * width;
    return at;
}

INLINE bool hasNormal(char4 feature)
{
    return feature.x || feature.y;
}

INLINE float2 featureNormal(char4 feature)
{
    return (float2)(feature.x, feature.y) * (1.0f / NormalScale);
}

INLINE float2 featurePosition(char4 feature, int x, int y)
{
    return (float2)(x, y) + featureNormal(feature) * (feature.z * (1.0f / OffsetScale));
}
