// Finds the points near a place: each square cell of the picture heads a linked list of those in it, in no particular
// order. Entries are an item's number plus one, and `heads` starts at zero.
#pragma once

#include "kernels/common/team.h"
#include "kernels/segment/shared.h"

INLINE int2 cellOf(float2 point, int2 cells)
{
    return clamp(convert_int2(point * (1.0f / SegmentCell)), (int2)(0), cells - 1);
}

INLINE void enlist(int item, float2 point, int2 cells, __global int* heads, __global int* nexts)
{
    const int2 cell = cellOf(point, cells);
    nexts[item] = atomic_xchg(&heads[cell.y * cells.x + cell.x], item + 1);
}

#define FOR_ITEMS_BETWEEN(item, low, high, cells, heads, nexts)                                                        \
    for (int row = cellOf(low, cells).y; row <= cellOf(high, cells).y; ++row)                                          \
        for (int column = cellOf(low, cells).x; column <= cellOf(high, cells).x; ++column)                             \
            for (int item = (heads)[row * (cells).x + column] - 1; item >= 0; item = (nexts)[item] - 1)
