// Walking along a straight edge, a pixel at a time along its major axis: x, or y if it is steep. Vectors here are
// (major, minor).
#include "features.h"

typedef struct {
    __global const uchar* edges;
    __global const char4* features;
    int origin;
    int2 steps;
    int2 size;
    bool isSteep;
} Axes;

typedef struct {
    // Negative if there is no edge.
    int pixel;
    float2 position;
    // Along the line's normal.
    float distance;
    // The sine of the angle from the line's normal to the edge's, whichever way the latter points.
    float turn;
    bool agrees;
    char height;
} EdgeHit;

INLINE float2 alongAxes(bool isSteep, float2 v)
{
    return isSteep ? v.yx : v;
}

INLINE Axes makeAxes(__global const uchar* edges, __global const char4* features, Level level, bool isSteep)
{
    return (Axes){edges,
                  features,
                  level.offset,
                  isSteep ? (int2)(level.stride, 1) : (int2)(1, level.stride),
                  isSteep ? (int2)(level.height, level.width) : (int2)(level.width, level.height),
                  isSteep};
}

// The edge nearest to the point (major, minor) of a line, within `reach` if its brighter side is the one that `normal`
// points to and within `otherReach` if not.
INLINE EdgeHit findEdge(Axes axes, int major, float minor, float2 normal, float reach, float otherReach, float maxTurn)
{
    EdgeHit best = {.pixel = -1};
    float bestCost = MAXFLOAT;
    const float span = reach * (2.0f - fabs(normal.y));
    const int last = min(nearest(minor + span), axes.size.y - 1);
    for (int across = max(nearest(minor - span), 0); across <= last; ++across) {
        const int pixel = axes.origin + major * axes.steps.x + across * axes.steps.y;
        if (!axes.edges[pixel])
            continue;
        const char4 stored = axes.features[pixel];
        const char4 feature = axes.isSteep ? stored.yxzw : stored;
        const float2 position = featurePosition(feature, major, across);
        const float distance = dot2(position - (float2)(major, minor), normal);
        const bool agrees = dot2(normal, featureNormal(feature)) >= 0;
        const float turn = turnFrom(normal, feature);
        const float cost = fabs(distance) + (agrees ? 0.0f : reach);
        if (fabs(turn) <= maxTurn && fabs(distance) < (agrees ? reach : otherReach) && cost < bestCost) {
            best = (EdgeHit){pixel, position, distance, agrees ? turn : -turn, agrees, feature.w};
            bestCost = cost;
        }
    }
    return best;
}
