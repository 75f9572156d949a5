// Walking along a straight edge, eight pixels at a time along its major axis: x, or y if it is steep. Vectors here are
// (major, minor).
#define WIDTH 8
#include "probes.h"

typedef struct {
    EdgeMap map;
    bool isSteep;
} Axes;

typedef struct {
    // Where this does not hold, the rest is zero.
    Ints isFound;
    // The minor coordinate of the edge's pixel.
    Ints row;
    Ints number;
    Floats major;
    // Along the line's normal.
    Floats distance;
    // The sine of the angle from the line's normal to the edge's, whichever way the latter points.
    Floats turn;
    Ints agrees;
} EdgeHits;

INLINE float2 alongAxes(bool isSteep, float2 v)
{
    return isSteep ? v.yx : v;
}

INLINE int majorSize(Axes axes)
{
    return axes.isSteep ? axes.map.level.height : axes.map.level.width;
}

INLINE EdgePixels edgesAlongAxes(Axes axes, EdgePixels edges)
{
    const EdgePixels swapped = {edges.isFound, edges.along,   edges.number,  edges.y,
                                edges.x,       edges.normalY, edges.normalX, edges.height};
    return axes.isSteep ? swapped : edges;
}

// The runs that cross a line at the points (major, minor), to `reach` either side of it.
INLINE Probes probeLine(Axes axes, Ints major, Floats minor, float2 normal, float reach)
{
    return makeProbes(axes.map, (Ints)(-(int)axes.isSteep), major, minor, (Floats)(reach * (2.0f - fabs(normal.y))));
}

// In each run the edge nearest to the line, within `reach` if its brighter side is the one that `normal` points to and
// within `otherReach` if not.
INLINE EdgeHits findEdges(Axes axes, Probes probes, Floats minor, float2 normal, float reach, float otherReach,
                          float maxTurn)
{
    EdgeHits best = {0, 0, 0, 0, 0, 0, 0};
    Floats bestCost = MAXFLOAT;
    while (hasEdges(probes)) {
        const EdgePixels edges = edgesAlongAxes(axes, nextEdges(axes.map, &probes));
        const Floats distance = (edges.x - toFloats(probes.across)) * normal.x + (edges.y - minor) * normal.y;
        const Ints agrees = normal.x * edges.normalX + normal.y * edges.normalY >= 0;
        const Floats turn = normal.x * edges.normalY - normal.y * edges.normalX;
        const Floats cost = magnitudes(distance) + (agrees ? 0.0f : reach);
        const Ints isBetter = edges.isFound & (magnitudes(turn) <= maxTurn) &
                              (magnitudes(distance) < (agrees ? reach : otherReach)) & (cost < bestCost);
        bestCost = isBetter ? cost : bestCost;
        best.isFound |= isBetter;
        best.row = isBetter ? edges.along : best.row;
        best.number = isBetter ? edges.number : best.number;
        best.major = isBetter ? edges.x : best.major;
        best.distance = isBetter ? distance : best.distance;
        best.turn = isBetter ? (agrees ? turn : -turn) : best.turn;
        best.agrees = isBetter ? agrees : best.agrees;
    }
    return best;
}
