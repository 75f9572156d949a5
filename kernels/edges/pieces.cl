// Groups the edges of every level into pieces that bend steadily, from which curved shapes start.
//
// Along a circular arc the normal turns in proportion to the length, so a chain is cut wherever one straight line stops
// fitting that graph (the cone intersection of Sklansky and Gonzalez). A run of pieces that bend the same way is a
// piece too.

#include "kernels/common/chains.h"
#include "kernels/common/pieces.h"

typedef struct Span Span;

// How far a normal may stray from a steady bend, in radians. A piece that turns less than that is straight.
#define TURN_SLACK (0.5f * MAX_TURN)
// The share of each normal that enters the running mean of their direction.
#define TURN_GAIN 0.5f
// A loop is walked past its start, which may lie in the middle of a corner, by one of so many parts of it.
#define LOOP_PARTS 8

INLINE void offer(Span span, int capacity, __global int* spans)
{
    if (span.steps + 1 >= PiecePoints && fabs(span.turn) >= TURN_SLACK)
        APPEND(Span, spans, capacity, span);
}

// A lane takes each chain.
KERNEL cutChains(__constant Level* levels, int levelCount, __global const int* counts, __global const uint* points,
                 __global const char4* features, int hasPolarity, __global const int2* links, int capacity,
                 __global int* spans)
{
    FOR_LIST (item, edgeRunCount(counts, levelCount, 1)) {
        int2 edge = edgeRunAt(counts, item, 1);
        edge.y += levels[edge.x].offset;
        const int exit = startingExit(links, points, edge.y, hasPolarity || edge.x > 0);
        if (exit < 0)
            continue;
        Walker walker = walkerAt(links, edge.y, exit);
        ChainEdge here = chainEdge(points, features, edge.y);
        float2 position = positionAt(here);
        float2 normal = normalAt(here, walker);
        // The longest chain sets a GPU's pace, so what a step needs is fetched during the one before.
        int2 linksAhead = links[max(walker.next, 0)];
        ChainEdge ahead = chainEdge(points, features, max(walker.next, 0));
        Span piece = {edge.y, 0, edge.x, exit, 0, 0};
        Span run = piece;
        int runPieces = 0;
        float lag = 0;
        float2 bends = (float2)(-MAXFLOAT, MAXFLOAT);
        for (int steps = 0, lastStep = MAX_STEPS;; ++steps) {
            const Walker before = walker;
            const bool isEnd = steps == lastStep || !stepOn(&walker, linksAhead);
            here = isEnd ? here : ahead;
            linksAhead = links[max(walker.next, 0)];
            ahead = chainEdge(points, features, max(walker.next, 0));
            if (walker.number == edge.y)
                lastStep = min(lastStep, steps + steps / LOOP_PARTS + 1);
            const float2 nextPosition = positionAt(here);
            const float2 nextNormal = normalAt(here, walker);
            const float sine = cross2(normal, nextNormal);
            const float length = fmax(fabs(cross2(nextNormal, nextPosition - position)), 0.01f);
            lag += sine + sine * sine * sine * (1.0f / 6);
            const float turn = TURN_GAIN * lag;
            lag -= turn;
            position = nextPosition;
            normal = nextNormal;

            const float2 cone = (piece.turn + turn + (float2)(-TURN_SLACK, TURN_SLACK)) / (piece.length + length);
            bends = (float2)(fmax(bends.x, cone.x), fmin(bends.y, cone.y));
            if (isEnd || bends.x > bends.y) {
                offer(piece, capacity, spans);
                const bool goesOn = piece.turn * run.turn > 0 && fabs(piece.turn) >= 0.5f * TURN_SLACK;
                if (goesOn) {
                    run.steps += piece.steps;
                    run.turn += piece.turn;
                    run.length += piece.length;
                }
                runPieces += goesOn;
                if ((isEnd || !goesOn) && runPieces > 1)
                    offer(run, capacity, spans);
                if (isEnd)
                    break;
                if (!goesOn) {
                    run = piece;
                    run.turn = fabs(piece.turn) >= 0.5f * TURN_SLACK ? piece.turn : 0;
                    runPieces = 1;
                }
                piece = (Span){before.number, 0, edge.x, before.exit, 0, 0};
                bends = (turn + (float2)(-TURN_SLACK, TURN_SLACK)) / length;
            }
            ++piece.steps;
            piece.turn += turn;
            piece.length += length;
        }
    }
}

// `cells` must start at zero.
KERNEL samplePieces(__constant Level* levels, __global const uint* points, __global const char4* features,
                    int hasPolarity, __global const int2* links, __global const int* spans, int capacity,
                    __global int* pieces, __global int* cells)
{
    if (get_global_id(0) == 0)
        pieces[0] = spans[0];
    FOR_LIST (item, spans[0] > capacity ? 0 : spans[0]) {
        const Span span = LIST_ITEMS(Span, spans)[item];
        __global Piece* piece = (__global Piece*)(pieces + ListHeader) + item;
        const int side = span.turn > 0 ? 1 : -1;
        Walker walker = walkerAt(links, span.first, span.exit);
        // The ends, where the edge runs into something else, are left out.
        for (int i = 0, steps = 0; i < PiecePoints; ++i) {
            for (; steps < (span.steps + 1) * (2 * i + 1) / (2 * PiecePoints); ++steps)
                advance(links, &walker);
            const ChainEdge here = chainEdge(points, features, walker.number);
            const float2 position = positionAt(here);
            const float2 normal = normalAt(here, walker) * (float)side;
            piece->x[i] = position.x;
            piece->y[i] = position.y;
            piece->normalX[i] = normal.x;
            piece->normalY[i] = normal.y;
        }
        piece->gist = (Gist){piece->x[PiecePoints / 2],
                             piece->y[PiecePoints / 2],
                             piece->normalX[PiecePoints / 2],
                             piece->normalY[PiecePoints / 2],
                             fabs(span.turn),
                             span.length,
                             0};
        piece->polarity = hasPolarity || span.level > 0 ? side : 0;
        piece->level = span.level;
        piece->gist.next = atomic_xchg(cells + firstCell(levels, piece) +
                                           cellNumber(levels[span.level], cellAt(levels[span.level], middleOf(piece))),
                                       item + 1);
    }
}
