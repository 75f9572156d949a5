// A trace that won most of its pixels takes them and becomes a piece; see segment_trace.cl.
#include "cell_lists.h"
#include "features.h"
#include "segment_walk.h"

typedef struct SegmentPiece SegmentPiece;

typedef struct {
    Ints major;
    Ints row;
    Ints hasPixel;
} Steps;

INLINE Steps stepsOf(__global const SegmentTrace* grown, int batch)
{
    const Ints major = grown->first + batch * WIDTH + EIGHT_NUMBERS;
    const Ints noted = (Ints)(grown->rows[batch]) >> 4 * EIGHT_NUMBERS & 15;
    const Ints row = nearestInts(grown->intercept + grown->slope * toFloats(major)) + noted - ON_THE_LINE;
    return (Steps){major, row, noted != 0};
}

INLINE Ints isWon(Ints numbers, __global const int* bids, int rank)
{
    return (numbers != 0) & (GATHER(bids, numbers) == rank);
}

// The first and last of the longest run of steps that won their pixel, bridging gaps.
INLINE int2 longestRun(Axes axes, __global const SegmentTrace* grown, __global const int* bids, int gap)
{
    int2 best = (int2)(0, -1);
    int2 run = (int2)(0, -gap - 2);
    for (int batch = 0; grown->first + batch * WIDTH <= grown->last; ++batch) {
        const Steps steps = stepsOf(grown, batch);
        const Ints numbers = numbersAlong(axes, steps.major, steps.row, steps.hasPixel);
        // Adding the lowest bit clears an unbroken run of them.
        for (uint won = conditionBits(isWon(numbers, bids, grown->rank)); won;) {
            const uint beyond = won + (won & -won);
            const int start = batch * WIDTH + lowestBit(won);
            run = (int2)(start - run.y > gap + 1 ? start : run.x, batch * WIDTH + lowestBit(beyond) - 1);
            best = run.y - run.x > best.y - best.x ? run : best;
            won &= beyond;
        }
    }
    return best + grown->first;
}

// No edge has the number 0, so marking it does no harm.
INLINE void take(Ints numbers, __global uchar* taken)
{
    int list[WIDTH];
    STORE(list, numbers);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
        taken[list[i]] = 1;
}

INLINE SegmentPiece takePiece(Axes axes, __global const SegmentTrace* grown, int2 run, __global const int* bids,
                              __global uchar* taken)
{
    const float2 normal = normalOf(grown->slope, grown->side);
    Moments positions = {(float2)(run.x, grown->intercept + grown->slope * run.x), 0, 0, 0, 0, 0};
    Moments turns = {(float2)(run.x, 0.0f), 0, 0, 0, 0, 0};
    Floats heights = 0;
    for (int batch = (run.x - grown->first) / WIDTH; grown->first + batch * WIDTH <= run.y; ++batch) {
        const Steps steps = stepsOf(grown, batch);
        const EdgePixels edges =
            edgesAlongAxes(axes, edgesAt(axes.map, (Ints)(-(int)axes.isSteep), steps.major, steps.row, steps.hasPixel));
        const Ints isOwn = isWon(edges.number, bids, grown->rank) & (steps.major >= run.x) & (steps.major <= run.y);
        take(isOwn ? edges.number : 0, taken);
        // A slanted edge is two pixels thick in places, and the spare ones must not make a second piece.
        for (int side = -1; side <= 1; side += 2)
            take(numbersAlong(axes, steps.major, steps.row + side, isOwn), taken);
        addPoints(&positions, edges.x, edges.y, isOwn);
        const Floats turn = normal.x * edges.normalY - normal.y * edges.normalX;
        // The ends turn with the corners there.
        addPoints(&turns, toFloats(steps.major),
                  normal.x * edges.normalX + normal.y * edges.normalY >= 0 ? turn : -turn,
                  isOwn & (steps.major > run.x + 1) & (steps.major < run.y - 1));
        heights += isOwn ? edges.height : 0.0f;
    }
    const float2 line = lineOf(positions, grown->slope, 1.0f);
    const float2 ends = convert_float2(run) + (float2)(-0.5f, 0.5f);
    const float2 low = alongAxes(axes.isSteep, (float2)(ends.x, line.x + line.y * ends.x));
    const float2 high = alongAxes(axes.isSteep, (float2)(ends.y, line.x + line.y * ends.y));
    const float4 points = (grown->side > 0) != axes.isSteep ? (float4)(low, high) : (float4)(high, low);
    const float turn = sumOf(turns.count) > 0 ? lineOf(turns, 0.0f, 10.0f).y * (run.y - run.x) : 0.0f;
    return (SegmentPiece){
        points.x, points.y, points.z, points.w, axes.isSteep ? -turn : turn, sumOf(heights) / sumOf(positions.count)};
}

// A trace needs one run of won pixels that is `leastShare` of its length. The ends of pieces are listed by cell.
KERNEL settle(__global const int* bits, __global const int* features, Level level, int gap, float leastLength,
              float leastShare, __global const int* traces, int traceCapacity, __global const int* bids,
              __global uchar* taken, int capacity, __global int* pieces, int2 cells, __global int* heads,
              __global int* nexts)
{
    FOR_LIST (item, listSize(traces, traceCapacity, pieces)) {
        __global const SegmentTrace* grown = LIST_ITEMS(SegmentTrace, traces) + item;
        const Axes axes = {{bits, features, level, false}, grown->isSteep};
        const int2 run = longestRun(axes, grown, bids, gap);
        if (run.y - run.x < (int)(leastShare * (grown->last - grown->first)) ||
            !isWorthKeeping(run.x, run.y, grown->slope, leastLength))
            continue;
        const SegmentPiece piece = takePiece(axes, grown, run, bids, taken);
        const int slot = atomic_inc(pieces);
        if (slot < capacity) {
            ((__global SegmentPiece*)(pieces + ListHeader))[slot] = piece;
            enlist(2 * slot, (float2)(piece.x1, piece.y1), cells, heads, nexts);
            enlist(2 * slot + 1, (float2)(piece.x2, piece.y2), cells, heads, nexts);
        }
    }
}
