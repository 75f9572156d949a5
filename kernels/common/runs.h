// Finding the longest run of hits in a row of places, where a run may bridge up to `gap` misses.
#pragma once

#include "kernels/common/team.h"

// The first and last place of each.
typedef struct {
    int2 longest;
    int2 latest;
} Runs;

INLINE Runs noRuns(int gap)
{
    return (Runs){(int2)(0, -1), (int2)(0, -gap - 2)};
}

// Bit i of `hits` is for the place `first` + i.
INLINE void extendRuns(Runs* runs, uint hits, int first, int gap)
{
    while (hits) {
        // Adding the lowest bit clears an unbroken run of them.
        const uint beyond = hits + (hits & -hits);
        const int start = first + lowestBit(hits);
        const int2 run = (int2)(start - runs->latest.y > gap + 1 ? start : runs->latest.x,
                                first + (beyond ? lowestBit(beyond) : 32) - 1);
        *runs = (Runs){run.y - run.x > runs->longest.y - runs->longest.x ? run : runs->longest, run};
        hits &= beyond;
    }
}
