// Draws a stage into a buffer.
#define SHORT_RUNS
#include "kernels/views/shade.h"

// `maximum` must start at zero. Rows are packed.
KERNEL findMaximum(__global const int* values, int width, int height, __global int* maximum)
{
    __local int teamMax;
    if (LANE == 0)
        teamMax = 0;
    TEAM_SYNC();
    const Tile tile = teamTile(width, height);
    int own = 0;
    FOR_TILE (tile, x, y)
        own = max(own, values[(size_t)y * width + x]);
    TEAM_MAX(&teamMax, own);
    TEAM_SYNC();
    if (LANE == 0)
        atomic_max(maximum, teamMax);
}

KERNEL renderToBuffer(__global const uchar* restrict data, PlaneLayout plane, FrameFormat frame, int paint,
                      __global const int* maximum, int2 size, __global int* restrict target)
{
    const Picture picture = {data, plane, frame, paint, roundedQuotient(1.0f, max(*maximum, 1))};
    const Tile tile = teamTile(size.x, size.y);
    FOR_WIDE_TILE (tile, x, y) {
        int colours[WIDTH];
        shade(picture, size, x, y, colours);
        if (x + WIDTH <= size.x) {
            STORE(target + y * size.x + x, LOAD(colours));
            continue;
        }
        for (int i = 0; x + i < size.x; ++i)
            target[y * size.x + x + i] = colours[i];
    }
}
