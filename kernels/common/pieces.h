// Reading what edges/pieces.cl writes.
#include "kernels/common/curves.h"
#include "kernels/common/wide.h"

typedef struct Gist Gist;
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
    return (float2)(piece->gist.x, piece->gist.y);
}

INLINE float2 middleNormalOf(__global const Piece* piece)
{
    return (float2)(piece->gist.normalX, piece->gist.normalY);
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

// From firstCell(), row by row.
INLINE int cellNumber(Level level, int2 cell)
{
    return 2 * (cell.y * cellCounts(level).x + cell.x);
}

// Of the piece's level and polarity. The levels follow each other, and the polarities alternate.
INLINE int firstCell(__constant Level* levels, __global const Piece* piece)
{
    int first = piece->polarity > 0;
    for (int index = 0; index < piece->level; ++index)
        first += 2 * cellCounts(levels[index]).x * cellCounts(levels[index]).y;
    return first;
}
