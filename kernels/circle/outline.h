// Looking for edge pixels along an outline: a CPU in eight directions at once, a GPU in one for each lane. A conic
// is nearly round here, and so lies radius + ovalX cos(2 a) + ovalY sin(2 a) from its centre.
#pragma once

#include "kernels/circle/shared.h"
#include "kernels/common/probes.h"
#include "kernels/evidence/fit_list.h"

// Unit vectors.
typedef struct {
    Floats x;
    Floats y;
} Directions;

typedef struct {
    // From the centre.
    Directions direction;
    // Outwards from the outline.
    Floats distance;
    // The sine of the angle from the outline's normal to the edge's.
    Floats turn;
    // 1 where the outside is brighter, -1 where the inside is, 0 where that is unknown.
    Ints polarity;
} Crossings;

// Of `count` evenly spaced directions, a power of two, those from `first` on. The table has their x from index `count`,
// and their y 2 * MaxDirections later.
INLINE Directions loadDirections(__global const float* table, int count, int first)
{
    return (Directions){LOAD(table + count + first), LOAD(table + 2 * MaxDirections + count + first)};
}

INLINE Directions doubledAngles(Directions direction)
{
    return (Directions){direction.x * direction.x - direction.y * direction.y, 2.0f * direction.x * direction.y};
}

INLINE Floats radiusTowards(Conic outline, Directions direction)
{
    const Directions doubled = doubledAngles(direction);
    return outline.radius + (outline.ovalX * doubled.x + outline.ovalY * doubled.y);
}

// About one for each edge pixel, up to `most`.
INLINE int directionCount(float radius, int most)
{
    return min(radius < 4.5f ? 16 : radius < 11.0f ? 32 : radius < 23.0f ? 64 : radius < 46.0f ? 128 : 256, most);
}

// The runs that cross the outline, to a `reach` of up to 11: along a row where it is steep, else along a column.
INLINE Probes probeOutline(EdgeMap map, Conic outline, Directions direction, float reach)
{
    const Floats radius = radiusTowards(outline, direction);
    const Floats x = outline.x + direction.x * radius;
    const Floats y = outline.y + direction.y * radius;
    const Ints isInRow = magnitudes(direction.x) >= magnitudes(direction.y);
    const Floats span = reach * (2.0f - magnitudes(isInRow ? direction.x : direction.y)) + 0.4f;
    return makeProbes(map, isInRow, nearestInts(isInRow ? y : x), isInRow ? x : y, span);
}

INLINE Crossings measureCrossings(EdgeMap map, Conic outline, EdgePixels edges)
{
    const Floats x = edges.x - outline.x;
    const Floats y = edges.y - outline.y;
    const Floats distance = sqrt(GREATER(x * x + y * y, 0.0625f));
    const Floats perDistance = 1.0f / distance;
    const Directions direction = {x * perDistance, y * perDistance};
    // An oval's normal leans away from the radius.
    const Directions doubled = doubledAngles(direction);
    const Floats lean = 2.0f * (outline.ovalY * doubled.x - outline.ovalX * doubled.y) * perDistance;
    const Floats normalX = direction.x + direction.y * lean;
    const Floats normalY = direction.y - direction.x * lean;
    const Ints facesIn = normalX * edges.normalX + normalY * edges.normalY < 0;
    const Floats turn = normalX * edges.normalY - normalY * edges.normalX;
    const int outwards = map.hasPolarity;
    return (Crossings){direction, distance - radiusTowards(outline, direction), facesIn ? -turn : turn,
                       facesIn ? -outwards : outwards};
}
