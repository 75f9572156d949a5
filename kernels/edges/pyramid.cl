// Halves a picture by averaging 2 x 2 blocks; an odd last row or column is repeated.
#include "kernels/common/team.h"

INLINE void halve(__global const uchar* from, Level fine, __global uchar* to, Level coarse, Tile tile)
{
#if CPU_VARIANT
    const int vectorEnd = fine.width / 32 * 16;
    for (int y = tile.top; y < tile.bottom; ++y) {
        __global const uchar* upper = from + pixelIndex(fine, 0, 2 * y);
        __global const uchar* lower = from + pixelIndex(fine, 0, min(2 * y + 1, fine.height - 1));
        for (int x = 0; x < vectorEnd; x += 8) {
            const ushort8 a = as_ushort8(vload16(0, upper + 2 * x));
            const ushort8 b = as_ushort8(vload16(0, lower + 2 * x));
            const ushort8 sum = (a & (ushort)255) + (a >> 8) + (b & (ushort)255) + (b >> 8) + (ushort)2;
            vstore8(convert_uchar8(sum >> 2), 0, to + pixelIndex(coarse, x, y));
        }
    }
    tile.left = vectorEnd;
#endif
    FOR_TILE (tile, x, y) {
        const int corner = pixelIndex(fine, 2 * x, 2 * y);
        const int right = 2 * x + 1 < fine.width;
        const int down = 2 * y + 1 < fine.height ? fine.stride : 0;
        const int sum = from[corner] + from[corner + right] + from[corner + down] + from[corner + down + right];
        to[pixelIndex(coarse, x, y)] = (sum + 2) >> 2;
    }
}

// Makes the levels from `first` to before `end`. A team follows its own tile down, so it waits for no other.
KERNEL shrink(__global const uchar* picture, __constant Level* levels, int first, int end, __global uchar* pyramid)
{
    Tile tile = sizedTile(TEAM, levels[first].width, levels[first].height, TILE_WIDTH, PyramidTileHeight);
    for (int index = first; index < end; ++index) {
#if !CPU_VARIANT
        barrier(CLK_GLOBAL_MEM_FENCE);
#endif
        Level fine = levels[index - 1];
        fine.stride = index == 1 ? fine.width : fine.stride;
        fine.offset = index == 1 ? 0 : fine.offset;
        halve(index == 1 ? picture : pyramid, fine, pyramid, levels[index], tile);
        tile = (Tile){tile.left / 2, tile.top / 2, (tile.right + 1) / 2, (tile.bottom + 1) / 2};
    }
}
