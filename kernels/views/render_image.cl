// Draws a stage into an image, such as a shared texture. It is a program of its own, because not every driver compiles
// it.
#define SHORT_RUNS
#include "kernels/views/shade.h"

KERNEL renderToImage(__global const uchar* data, PlaneLayout plane, FrameFormat frame, int paint,
                     __global const int* maximum, int2 size, __write_only image2d_t target)
{
    const Picture picture = {data, plane, frame, paint, roundedQuotient(1.0f, max(*maximum, 1))};
    const Tile tile = teamTile(size.x, size.y);
    FOR_WIDE_TILE (tile, x, y) {
        int colours[WIDTH];
        shade(picture, size, x, y, colours);
        for (int i = 0; i < WIDTH && x + i < size.x; ++i)
            write_imagef(target, (int2)(x + i, y), convert_float4(as_uchar4(colours[i])) / 255.0f);
    }
}
