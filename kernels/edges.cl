// The final edge map of every level, 0 or 255, and its pixels as a list. A level's list starts at its offset and has
// room for every pixel; each entry is x | y << 16. A team reserves its part with one atomic, so the order varies.
#include "hysteresis.h"

// With `input`, level 0 takes the non-zero pixels of `gray`, whose rows are packed, instead of Canny's.
// With `masked`, only pixels that are non-zero in `mask` are kept. `counts` must start at zero.
KERNEL collect(__constant Level* levels, __global const uchar* classes, __global int* parents, int input,
               __global const uchar* gray, int masked, __global const uchar* mask, __global uchar* edges,
               __global uint* points, __global int* counts)
{
    const int index = teamLevel(levels);
    const Level level = levels[index];
    const Tile tile = levelTile(level);
    const bool fromInput = input && index == 0;

#if CPU_SHAPE
    int count = 0;
    for (int y = tile.top; y < tile.bottom; ++y) {
        const int row = pixelIndex(level, 0, y);
        for (int x = 0; fromInput && x < level.width; ++x)
            edges[row + x] = gray[y * level.width + x] ? 255 : 0;
        for (int pixel = row; pixel < row + level.width; pixel += 16) {
            uchar16 kept = fromInput ? vload16(0, edges + pixel)
                                     : as_uchar16(vload16(0, classes + pixel) == (uchar16)(StrongEdge));
            if (masked)
                kept &= vload16(0, mask + pixel);
            vstore16(kept, 0, edges + pixel);
            count += popcount(byteBits(kept));
        }
    }
    __global uint* out = points + level.offset + atomic_add(&counts[index], count);
    for (int y = tile.top; y < tile.bottom; ++y) {
        for (int x = 0; x < level.width; x += 32) {
            __global const uchar* row = edges + pixelIndex(level, x, y);
            for (uint bits = byteBits(vload16(0, row)) | byteBits(vload16(1, row)) << 16; bits; bits &= bits - 1)
                *out++ = (x + lowestBit(bits)) | y << 16;
        }
    }
#else
    __local uint queue[TILE_WIDTH * TILE_HEIGHT];
    __local int queued;
    __local int reserved;
    if (LANE == 0)
        queued = 0;
    TEAM_SYNC();
    FOR_TILE (tile, x, y) {
        const int pixel = pixelIndex(level, x, y);
        bool kept = !masked || mask[pixel];
        if (fromInput)
            kept = kept && gray[y * level.width + x];
        else if (classes[pixel] != StrongEdge)
            kept = kept && classes[pixel] == WeakEdge && findRoot(parents, pixel) == STRONG_ROOT;
        edges[pixel] = kept ? 255 : 0;
        if (kept)
            queue[atomic_inc(&queued)] = x | y << 16;
    }
    TEAM_SYNC();
    if (LANE == 0)
        reserved = queued ? atomic_add(&counts[index], queued) : 0;
    TEAM_SYNC();
    FOR_LANES (i, queued)
        points[level.offset + reserved + i] = queue[i];
#endif
}
