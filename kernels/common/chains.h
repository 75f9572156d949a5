// Walking along the chains that edges/links.cl makes.
#pragma once

#include "kernels/common/features.h"
#include "kernels/common/team.h"

// No picture can keep a lane walking for longer.
#define MAX_STEPS 16384

INLINE float cross2(float2 a, float2 b)
{
    return a.x * b.y - a.y * b.x;
}

// A place on a chain. Edges given as input may face either way, so the exit may change from one to the next.
typedef struct {
    int number;
    int exit;
    int next;
} Walker;

INLINE Walker walkerAt(__global const int2* links, int number, int exit)
{
    return (Walker){number, exit, exit ? links[number].y : links[number].x};
}

// To the next edge, whose links these are. Stays put at the end of the chain.
INLINE bool stepOn(Walker* walker, int2 link)
{
    if (walker->next < 0 || (link.x != walker->number && link.y != walker->number))
        return false;
    const int exit = link.y != walker->number;
    *walker = (Walker){walker->next, exit, exit ? link.y : link.x};
    return true;
}

INLINE bool advance(__global const int2* links, Walker* walker)
{
    return walker->next >= 0 && stepOn(walker, links[walker->next]);
}

typedef struct {
    uint point;
    char4 feature;
} ChainEdge;

INLINE ChainEdge chainEdge(__global const uint* points, __global const char4* features, int number)
{
    return (ChainEdge){points[number], features[number]};
}

INLINE float2 normalAt(ChainEdge edge, Walker walker)
{
    return featureNormal(edge.feature) * (walker.exit ? -1.0f : 1.0f);
}

INLINE float heightOf(ChainEdge edge)
{
    return 2 * (edge.feature.w & 127);
}

INLINE float2 positionAt(ChainEdge edge)
{
    const int2 pixel = unpackPoint(edge.point);
    return featurePosition(edge.feature, pixel.x, pixel.y);
}

// Without polarity a chain has no first end, so the first in reading order is taken.
INLINE bool isFirstEnd(__global const int2* links, __global const uint* points, int number, int exit)
{
    Walker walker = walkerAt(links, number, exit);
    for (int steps = 0; steps < MAX_STEPS && advance(links, &walker); ++steps) {
    }
    return points[number] <= points[walker.number];
}

// The exit by which a chain starts at this edge, or -1. A loop starts at its first pixel in reading order.
INLINE int startingExit(__global const int2* links, __global const uint* points, int number, bool hasPolarity)
{
    Walker back = walkerAt(links, number, 1);
    if (!advance(links, &back))
        return hasPolarity || isFirstEnd(links, points, number, 0) ? 0 : -1;
    Walker walker = walkerAt(links, number, 0);
    if (!advance(links, &walker))
        return !hasPolarity && isFirstEnd(links, points, number, 1) ? 1 : -1;
    const uint place = points[number];
    for (int steps = 0; points[back.number] > place && points[walker.number] > place && steps < MAX_STEPS; ++steps) {
        if (!advance(links, &walker))
            return -1;
    }
    return walker.number == number ? 0 : -1;
}
