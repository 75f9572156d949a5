// Walking along a straight edge by its major axis: x, or y if it is steep. Vectors here are (major, minor). A CPU takes
// a vector of steps at once, a GPU one for each lane.
#pragma once

#include "kernels/common/probes.h"
#include "kernels/line/shared.h"

typedef struct {
    EdgeMap map;
    bool isSteep;
} Axes;

typedef struct {
    // Along the line's normal.
    Floats distance;
    // 1 if the edge's brighter side is the one that the line's normal points to, else -1; 0 if there is none.
    Floats side;
} EdgeHits;

INLINE int majorSize(Axes axes)
{
    return axes.isSteep ? axes.map.level.height : axes.map.level.width;
}

INLINE EdgePixels edgesAlongAxes(Axes axes, EdgePixels edges)
{
    const EdgePixels swapped = {edges.isFound, edges.y,      edges.x,      edges.normalY,
                                edges.normalX, edges.height, edges.isOnDot};
    return axes.isSteep ? swapped : edges;
}

// The edge nearest to each point (major, minor) of a line, within `tolerance` if its brighter side is the one that
// `normal` points to and within `otherTolerance` if not.
INLINE EdgeHits findEdges(Axes axes, Ints major, Floats minor, float2 normal, float tolerance, float otherTolerance)
{
    EdgeHits best = {0, 0};
    Floats bestCost = MAXFLOAT;
    const Floats span = tolerance * (2.0f - fabs(normal.y));
    for (Probes probes = makeProbes(axes.map, (Ints)(axes.isSteep) != 0, major, minor, span); hasEdges(probes);) {
        const EdgePixels edges = edgesAlongAxes(axes, nextEdges(axes.map, &probes));
        const Floats distance = (edges.x - toFloats(major)) * normal.x + (edges.y - minor) * normal.y;
        const Ints agrees = normal.x * edges.normalX + normal.y * edges.normalY >= 0;
        const Floats turn = normal.x * edges.normalY - normal.y * edges.normalX;
        const Floats cost = magnitudes(distance) + (agrees ? 0.0f : tolerance);
        const Ints isBetter = edges.isFound & (magnitudes(turn) <= (edges.isOnDot ? MAX_TURN : CLOSE_TURN)) &
                              (magnitudes(distance) < (agrees ? tolerance : otherTolerance)) & (cost < bestCost);
        bestCost = isBetter ? cost : bestCost;
        best.distance = isBetter ? distance : best.distance;
        best.side = isBetter ? (agrees ? 1.0f : -1.0f) : best.side;
    }
    return best;
}
