// Groups the edges of every level into pieces that bend steadily, from which curved shapes start.
//
// Each edge picks its nearest like neighbour on either side, and mutual picks make chains. Along a circular arc the
// normal turns in proportion to the length, so a chain is cut wherever one straight line stops fitting that graph (the
// cone intersection of Sklansky and Gonzalez). A run of pieces that bend the same way is a piece too.
#include "kernels/common/features.h"
#include "kernels/common/pieces.h"
#include "kernels/common/probes.h"

typedef struct Span Span;

// Neighbours' normals are within 50 degrees, and neither lies farther to the side than a pixel's diagonal.
#define LINK_COSINE 0.64f
#define LINK_OFFSET 1.42f
// In radians: how far a normal may stray from a steady bend, and the least turn that is not straight.
#define TURN_SLACK 0.2f
#define MIN_TURN 0.25f
// A long piece may turn half as far, if it rises this many pixels above its chord.
#define MIN_RISE 3.0f
// The share of each normal that enters the running mean of their direction.
#define TURN_GAIN 0.5f
#define MIN_STEPS 6
// A small rounded corner has fewer steps, but turns far.
#define CORNER_STEPS 3
#define CORNER_TURN 0.6f
// A loop is walked this far past its start, which may lie in the middle of a corner.
#define LOOP_OVERLAP 24
// A lane walks each chain, so one that runs straight is broken where it leaves a square of this side. Coarser levels
// see the longer bends. The sine is of 3 degrees.
#define CHAIN_TILE 128
#define STRAIGHT_SINE 0.05f
// No picture can keep a lane walking for longer.
#define MAX_STEPS 16384

// Of the 5 x 5 pixels around one, row by row.
#define INNER_RING 0x00729c0
#define OUTER_RING 0x1f8c63f

enum { Missing = -1, Broken = -2 };

// The levels' lists of edges are taken as one.
INLINE int edgeCount(__global const int* counts, int levelCount)
{
    int total = 0;
    for (int level = 0; level < levelCount; ++level)
        total += counts[level];
    return total;
}

// An edge's level and number.
INLINE int2 edgeAt(__constant Level* levels, __global const int* counts, int item)
{
    int level = 0;
    for (; item >= counts[level]; ++level)
        item -= counts[level];
    return (int2)(level, levels[level].offset + item);
}

INLINE float cross2(float2 a, float2 b)
{
    return a.x * b.y - a.y * b.x;
}

// Bit 5 j + i says whether the pixel at (i - 2, j - 2) from each of these is an edge.
INLINE Ints edgesAround(EdgeMap map, Ints x, Ints y, Ints isWanted)
{
    Ints around = 0;
#pragma unroll
    for (int j = 0; j < 5; ++j)
        around |= makeProbes(map, (Ints)(-1), isWanted ? y + j - 2 : -1, toFloats(x), 2.0f).bits << 5 * j;
    return around;
}

typedef struct {
    Ints ahead;
    Ints behind;
} Links;

// Of the edges `around`, the nearest like ones along and against the tangent, or Missing or Broken.
INLINE Links nearestNeighbours(EdgeMap map, EdgePixels own, Ints x, Ints y, Ints around)
{
    Links found = {Missing, Missing};
    Floats aheadCost = MAXFLOAT, behindCost = MAXFLOAT;
    while (orOf(around)) {
        const Ints isFound = around != 0;
        const Ints bit = takeLowestBit(&around);
        const Ints row = bit * 13 >> 6;
        const Ints stepX = bit - 5 * row - 2;
        const Ints stepY = row - 2;
        const Ints numbers = edgeNumbers(map, x + stepX, y + stepY, isFound);
        // Both edges get the same figures, so that they agree on their order.
        const EdgePixels other = unpackEdges(intsAt(map.features, numbers), 0, 0);
        const Floats apartX = toFloats(stepX) + (other.x - own.x);
        const Floats apartY = toFloats(stepY) + (other.y - own.y);
        const Floats cosine = own.normalX * other.normalX + own.normalY * other.normalY;
        const Floats meanX = 0.5f * (own.normalX + (cosine < 0 ? -other.normalX : other.normalX));
        const Floats meanY = 0.5f * (own.normalY + (cosine < 0 ? -other.normalY : other.normalY));
        const Floats along = meanX * apartY - meanY * apartX;
        const Floats aside = magnitudes(meanX * apartX + meanY * apartY);
        const Floats cost = magnitudes(along) + 0.5f * aside;
        const Ints isLike =
            isFound & ((map.hasPolarity ? cosine : magnitudes(cosine)) >= LINK_COSINE) & (aside <= LINK_OFFSET);
        const Ints isBreak = (((x + stepX ^ x) | (y + stepY ^ y)) >= CHAIN_TILE) &
                             (magnitudes(own.normalX * other.normalY - own.normalY * other.normalX) < STRAIGHT_SINE);
        const Ints isAhead = (along > 0) | ((along == 0) & (bit > 12));
        const Ints link = isBreak ? Broken : numbers;
        const Ints leads = isLike & isAhead & (cost < aheadCost);
        const Ints trails = isLike & !isAhead & (cost < behindCost);
        found = (Links){leads ? link : found.ahead, trails ? link : found.behind};
        aheadCost = leads ? cost : aheadCost;
        behindCost = trails ? cost : behindCost;
    }
    return found;
}

KERNEL linkEdges(__constant Level* levels, int levelCount, __global const int* counts, __global const int* points,
                 __global const int* bits, __global const int* features, int hasPolarity, __global int* links)
{
    int groups = 0;
    for (int index = 0; index < levelCount; ++index)
        groups += (counts[index] + WIDTH - 1) / WIDTH;
    FOR_LIST (group, groups) {
        int index = 0;
        int first = group * WIDTH;
        for (; first >= counts[index]; ++index)
            first -= (counts[index] + WIDTH - 1) / WIDTH * WIDTH;
        const Level level = levels[index];
        const EdgeMap map = {bits, features, level, hasPolarity || index > 0};
        const Ints at = first + WIDE_NUMBERS < counts[index] ? LOAD(points + level.offset + first) : 0;
        const Ints x = at & 0xffff;
        const Ints y = at >> 16;
        const EdgePixels own = unpackEdges(LOAD(features + level.offset + first), 0, 0);
        // The blur mirrors the picture, which bends the normals at its border.
        const Ints around = edgesAround(map, x, y, (x > 1) & (y > 1) & (x < level.width - 2) & (y < level.height - 2));
        const Links near = nearestNeighbours(map, own, x, y, around & INNER_RING);
        // The outer ring bridges a gap of one pixel.
        const Links far = nearestNeighbours(
            map, own, x, y, (near.ahead == Missing) | (near.behind == Missing) ? around & OUTER_RING : 0);
        int ahead[WIDTH], behind[WIDTH];
        STORE(ahead, near.ahead == Missing ? far.ahead : near.ahead);
        STORE(behind, near.behind == Missing ? far.behind : near.behind);
#pragma unroll
        for (int i = 0; i < WIDTH; ++i)
            vstore2((int2)(ahead[i], behind[i]), level.offset + first + i, links);
    }
}

// A place on a chain. Edges given as input may face either way, so the exit may change from one to the next.
typedef struct {
    int number;
    int exit;
    int next;
} Walker;

INLINE Walker walkerAt(__global const int2* links, int number, int exit)
{
    return (Walker){number, exit, exit ? links[number].y : links[number].x};
}

// To the next edge, whose links these are. Stays put at the end of the chain.
INLINE bool stepOn(Walker* walker, int2 link)
{
    if (walker->next < 0 || (link.x != walker->number && link.y != walker->number))
        return false;
    const int exit = link.y != walker->number;
    *walker = (Walker){walker->next, exit, exit ? link.y : link.x};
    return true;
}

INLINE bool advance(__global const int2* links, Walker* walker)
{
    return walker->next >= 0 && stepOn(walker, links[walker->next]);
}

typedef struct {
    uint point;
    char4 feature;
} ChainEdge;

INLINE ChainEdge chainEdge(__global const uint* points, __global const char4* features, int number)
{
    return (ChainEdge){points[number], features[number]};
}

INLINE float2 normalAt(ChainEdge edge, Walker walker)
{
    return featureNormal(edge.feature) * (walker.exit ? -1.0f : 1.0f);
}

INLINE float2 positionAt(ChainEdge edge)
{
    const int2 pixel = unpackPoint(edge.point);
    return featurePosition(edge.feature, pixel.x, pixel.y);
}

// The exit by which a chain starts at this edge, or -1. A loop starts at its first pixel in reading order.
INLINE int startingExit(__global const int2* links, __global const uint* points, int number, bool hasPolarity)
{
    Walker back = walkerAt(links, number, 1);
    if (!advance(links, &back))
        return 0;
    Walker walker = walkerAt(links, number, 0);
    if (!advance(links, &walker))
        return hasPolarity ? -1 : 1;
    const uint place = points[number];
    for (int steps = 0; points[back.number] > place && points[walker.number] > place && steps < MAX_STEPS; ++steps) {
        if (!advance(links, &walker))
            return -1;
    }
    return walker.number == number ? 0 : -1;
}

INLINE void offer(Span span, int capacity, __global int* spans)
{
    const float turn = fabs(span.turn);
    const bool bends = turn >= MIN_TURN || (turn >= 0.5f * MIN_TURN && turn * span.length >= 8.0f * MIN_RISE);
    const bool isCorner = span.level == 0 && span.steps >= CORNER_STEPS && turn >= CORNER_TURN;
    if ((span.steps >= MIN_STEPS && bends) || isCorner)
        APPEND(Span, spans, capacity, span);
}

// A lane takes each chain.
KERNEL cutChains(__constant Level* levels, int levelCount, __global const int* counts, __global const uint* points,
                 __global const char4* features, int hasPolarity, __global const int2* links, int capacity,
                 __global int* spans)
{
    FOR_LIST (item, edgeCount(counts, levelCount)) {
        const int2 edge = edgeAt(levels, counts, item);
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
                lastStep = min(lastStep, steps + min(LOOP_OVERLAP, steps / 8) + 1);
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
                const bool goesOn = piece.turn * run.turn > 0 && fabs(piece.turn) >= 0.5f * MIN_TURN;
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
                    run.turn = fabs(piece.turn) >= 0.5f * MIN_TURN ? piece.turn : 0;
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
        // A corner is too short to be a partner.
        if (span.steps >= MIN_STEPS)
            piece->gist.next =
                atomic_xchg(cells + firstCell(levels, piece) +
                                cellNumber(levels[span.level], cellAt(levels[span.level], middleOf(piece))),
                            item + 1);
    }
}
