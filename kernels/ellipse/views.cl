// Draws the evidence for ellipses at full size: the pieces, and brighter, the centres that they propose. `picture` must
// start at zero.
#include "kernels/common/draw_pieces.h"
#include "kernels/ellipse/shared.h"
#include "kernels/evidence/fit_list.h"

// A centre gets the percentage of its outline that the pieces make up, falling off to this radius.
#define SPOT_RADIUS 4
#define PIECE_VALUE 25

KERNEL drawSeeds(__global const int* pieces, int pieceCapacity, __global const int* seeds, int seedCapacity,
                 __global const float* merits, int2 size, __global int* picture)
{
    FOR_LIST (item, pieces[0] > pieceCapacity ? 0 : pieces[0])
        drawPiece(picture, size, LIST_ITEMS(Piece, pieces) + item, PIECE_VALUE);
    FOR_LIST (item, seeds[0] > seedCapacity ? 0 : seeds[0]) {
        const ConicSeed seed = LIST_ITEMS(ConicSeed, seeds)[item];
        if (seed.merit < merits[seed.contest])
            continue;
        const float2 centre = ((float2)(seed.conic.x, seed.conic.y) + 0.5f) * (float)(1 << seed.level) - 0.5f;
        for (int y = 1 - SPOT_RADIUS; y < SPOT_RADIUS; ++y) {
            for (int x = 1 - SPOT_RADIUS; x < SPOT_RADIUS; ++x) {
                const float fall = (float)(x * x + y * y) / (SPOT_RADIUS * SPOT_RADIUS);
                mark(picture, size, centre + (float2)(x, y), nearest(100.0f * seed.share * (1.0f - fall)));
            }
        }
    }
}
