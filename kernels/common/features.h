// What is known of an edge pixel, as a char4: x and y are its unit normal, towards the brighter side, times
// NormalScale; z is how far along that normal the edge really lies, times OffsetScale; w is the height of its step in
// units of two grey levels. A zero normal means that the direction is unknown, and passes every test of direction.
//
// The top bit of w marks the side of a dot, where the normal swings across an axis within the pixel. Dots that keep
// step with the grid may never face along their row, so a straight edge takes such a pixel up to DOT_TURN off.
#pragma once

#include "kernels/common/team.h"

INLINE int2 unpackPoint(uint point)
{
    return (int2)(point & 0xffff, point >> 16);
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
