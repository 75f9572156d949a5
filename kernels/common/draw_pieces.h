// Drawing into a packed picture of ints, where the largest value stays.
#include "kernels/common/pieces.h"

INLINE void mark(__global int* picture, int2 size, float2 point, int value)
{
    if (point.x > -0.5f && point.y > -0.5f && point.x < size.x - 0.5f && point.y < size.y - 0.5f)
        atomic_max(picture + nearest(point.y) * size.x + nearest(point.x), value);
}

// Only those of level 0 are drawn. Between its points, a piece bulges as their normals say.
INLINE void drawPiece(__global int* picture, int2 size, __global const Piece* piece, int value)
{
    for (int i = 1; piece->level == 0 && i < PiecePoints; ++i) {
        const float2 from = (float2)(piece->x[i - 1], piece->y[i - 1]);
        const float2 along = (float2)(piece->x[i], piece->y[i]) - from;
        const float2 first = (float2)(piece->normalX[i - 1], piece->normalY[i - 1]);
        const float2 second = (float2)(piece->normalX[i], piece->normalY[i]);
        const float2 bulge = 0.25f * dot2(second - first, along) * (first + second);
        const int steps = (int)(1.5f * lengthOf2(along)) + 1;
        for (int step = 0; step <= steps; ++step) {
            const float share = (float)step / steps;
            mark(picture, size, from + share * along + share * (1.0f - share) * bulge, value);
        }
    }
}
