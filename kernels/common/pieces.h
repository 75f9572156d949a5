// Reading what edges/pieces.cl writes.
#include "kernels/common/curves.h"
#include "kernels/common/wide.h"

typedef struct Piece Piece;

typedef struct {
    float8 x;
    float8 y;
    float8 normalX;
    float8 normalY;
} PiecePlaces;

INLINE PiecePlaces placesOf(__global const Piece* piece)
{
    return (PiecePlaces){vload8(0, piece->x), vload8(0, piece->y), vload8(0, piece->normalX),
                         vload8(0, piece->normalY)};
}

INLINE float2 middleOf(__global const Piece* piece)
{
    return (float2)(piece->x[PiecePoints / 2], piece->y[PiecePoints / 2]);
}

INLINE float2 middleNormalOf(__global const Piece* piece)
{
    return (float2)(piece->normalX[PiecePoints / 2], piece->normalY[PiecePoints / 2]);
}

INLINE int2 cellCounts(Level level)
{
    return (int2)(level.width, level.height) / PieceCell + 1;
}

// The nearest cell, for a point outside the level.
INLINE int2 cellAt(Level level, float2 point)
{
    return clamp(convert_int2(point * (1.0f / PieceCell)), (int2)(0), cellCounts(level) - 1);
}

// The levels' cells follow each other, row by row.
INLINE int firstCell(__constant Level* levels, int level)
{
    int first = 0;
    for (int index = 0; index < level; ++index)
        first += cellCounts(levels[index]).x * cellCounts(levels[index]).y;
    return first;
}
