// Packs rows of 1, 3 or 4 bytes a pixel, `stride` bytes apart, into the grey or BGRX that all other kernels read.
#include "kernels/common/team.h"

KERNEL pack(__global const uchar* restrict rows, int width, int height, int pixelBytes, uint stride,
            __global uchar* restrict packed)
{
    const Tile tile = teamTile(width, height);
    if (pixelBytes == 1) {
        FOR_TILE (tile, x, y)
            packed[y * width + x] = rows[(size_t)y * stride + x];
    } else {
        FOR_TILE (tile, x, y) {
            __global const uchar* pixel = rows + (size_t)y * stride + (uint)(x * pixelBytes);
            ((__global uint*)packed)[y * width + x] = pixel[0] | pixel[1] << 8 | pixel[2] << 16 | 0xff000000;
        }
    }
}
