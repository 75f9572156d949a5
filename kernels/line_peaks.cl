// Lists the peaks of the line accumulator by OpenCV's rule, in no particular order.
#include "team.h"

KERNEL findPeaks(__global const int* votes, struct LineGrid grid, int threshold, int capacity, __global int* peaks)
{
    const Tile tile = teamTile(grid.bins, grid.angles);
    FOR_TILE (tile, bin, angle) {
        __global const int* cell = votes + (size_t)angle * grid.bins + bin;
        const int count = *cell;
        if (count > threshold && (bin == 0 || count > cell[-1]) && (bin == grid.bins - 1 || count >= cell[1]) &&
            (angle == 0 || count > cell[-grid.bins]) && (angle == grid.angles - 1 || count >= cell[grid.bins]))
            APPEND(struct LinePeak, peaks, capacity, ((struct LinePeak){count, angle, bin}));
    }
}
