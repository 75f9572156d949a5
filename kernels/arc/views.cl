// Draws the pieces from which arcs grow, each with the degrees that it turns. `picture` must start at zero.
#include "kernels/common/draw_pieces.h"

KERNEL drawPieces(__global const int* pieces, int capacity, int2 size, __global int* picture)
{
    FOR_LIST (item, pieces[0] > capacity ? 0 : pieces[0]) {
        __global const Piece* piece = LIST_ITEMS(Piece, pieces) + item;
        drawPiece(picture, size, piece, min(nearest(piece->gist.turn * (180.0f / M_PI_F)), 360));
    }
}
