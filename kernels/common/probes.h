// Looking for edge pixels in short runs along rows or columns, WIDTH runs at once. An 8-connected edge cannot slip
// through such a run, as it could through a slanted ray.
#pragma once

#include "kernels/common/wide.h"

// See common/features.h and edges/edges.cl.
typedef struct {
    __global const int* bits;
    __global const int* features;
    Level level;
    // False where the edges were given as input, and their normals may point either way.
    bool hasPolarity;
} EdgeMap;

typedef struct {
    Ints isInRow;
    // The row or column, and where in it the run starts.
    Ints across;
    Ints first;
    // Bit i says whether the run's pixel i is an edge that nextEdges() has yet to return.
    Ints bits;
} Probes;

typedef struct {
    // Where this does not hold, the rest means nothing.
    Ints isFound;

    Floats x;
    Floats y;
    Floats normalX;
    Floats normalY;
    // Of the step, in grey levels.
    Floats height;
    Ints isOnDot;
} EdgePixels;

// With the major axis of a straight edge first: x, or y if it is steep.
INLINE float2 alongAxes(bool isSteep, float2 v)
{
    return isSteep ? v.yx : v;
}

// The runs reach `span` either side of `middle`, which must be under 16.
INLINE Probes makeProbes(EdgeMap map, Ints isInRow, Ints across, Floats middle, Floats span)
{
    const Level level = map.level;
    const Ints length = isInRow ? level.width : level.height;
    const Ints breadth = isInRow ? level.height : level.width;
    const Ints first = GREATER(nearestInts(middle - span), 0);
    const Ints last = LESSER(nearestInts(middle + span), length - 1);
    const Ints isInside = (across >= 0) & (across < breadth) & (first <= last);
    const Ints word = isInside ? (isInRow ? level.rowBits : level.columnBits) + (first >> 5) * breadth + across : 0;
    const Ints nextWord = word + breadth;
    const Uints shift = WIDE(as_uint)(first & 31);
    const Uints run = WIDE(as_uint)(intsAt(map.bits, word)) >> shift | WIDE(as_uint)(intsAt(map.bits, nextWord))
                                                                           << 1 << (31 - shift);
    const Uints wanted = (Uints)(UINT_MAX) >> WIDE(as_uint)(31 - (last - first));
    return (Probes){isInRow, across, first, isInside ? WIDE(as_int)(run & wanted) : 0};
}

// The number of the edge at each pixel that `isWanted`, which must lie in the picture; 0 where there is none.
INLINE Ints edgeNumbers(EdgeMap map, Ints x, Ints y, Ints isWanted)
{
    const Ints word = isWanted ? (x >> 5) * map.level.height + y : 0;
    // This pixel's bit is shifted to the top, above those before it.
    const Ints upToHere =
        WIDE(as_int)(WIDE(as_uint)(intsAt(map.bits + map.level.rowBits, word)) << WIDE(as_uint)(~x & 31));
    return isWanted & (upToHere < 0) ? intsAt(map.bits + map.level.firstEdges, word) + bitCounts(upToHere) - 1 : 0;
}

INLINE bool hasEdges(Probes probes)
{
    return orOf(probes.bits) != 0;
}

// Clears the lowest set bit, and gives its number.
INLINE Ints takeLowestBit(Ints* bits)
{
    const Ints lowest = *bits & WIDE(as_int)(0 - WIDE(as_uint)(*bits));
    *bits ^= lowest;
    // As a float, a power of two holds the number of its bit in the exponent.
    return (WIDE(as_int)(toFloats(lowest)) >> 23 & 255) - 127;
}

// The place, normal and height from the features of the pixels at (x, y).
INLINE EdgePixels unpackEdges(Ints packed, Ints x, Ints y)
{
    const Floats normalX = toFloats(packed << 24 >> 24) * (1.0f / NormalScale);
    const Floats normalY = toFloats(packed << 16 >> 24) * (1.0f / NormalScale);
    const Floats offset = toFloats(packed << 8 >> 24) * (1.0f / OffsetScale);
    return (EdgePixels){.x = toFloats(x) + normalX * offset,
                        .y = toFloats(y) + normalY * offset,
                        .normalX = normalX,
                        .normalY = normalY,
                        .height = toFloats(2 * (packed >> 24 & 127)),
                        .isOnDot = packed < 0};
}

// Takes the first remaining edge pixel from each run.
INLINE EdgePixels nextEdges(EdgeMap map, Probes* probes)
{
    const Ints isFound = probes->bits != 0;
    const Ints along = probes->first + takeLowestBit(&probes->bits);
    const Ints x = probes->isInRow ? along : probes->across;
    const Ints y = probes->isInRow ? probes->across : along;
    const Ints numbers = edgeNumbers(map, x, y, isFound);
    EdgePixels edges = unpackEdges(intsAt(map.features, numbers), x, y);
    edges.isFound = isFound;

    return edges;
}
