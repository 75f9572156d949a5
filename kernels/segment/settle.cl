// A trace that won most of its pixels takes them and becomes a piece; see segment/trace.cl.
#define SHORT_RUNS
#include "kernels/common/runs.h"
#include "kernels/segment/cell_lists.h"
#include "kernels/segment/walk.h"

typedef struct SegmentPiece SegmentPiece;

// Normals that turn by more than this, in radians, and with this share of their scatter, belong to an arc.
#define MIN_TURN 0.06f
#define STEADY_SHARE 0.85f
// A flatter curve than this, in pixels, is a straight edge that is bowed, as on paper or behind a lens.
#define BOW_RADIUS 600.0f

// The edges along a trace; see EdgeHits. Each array has whole vectors, so that they can be read eight at a time.
typedef struct {
    int8 numbers[SegmentStrip / 8];
    int8 rows[SegmentStrip / 8];
    float8 major[SegmentStrip / 8];
    float8 minor[SegmentStrip / 8];
    float8 turns[SegmentStrip / 8];
    float8 heights[SegmentStrip / 8];
    int8 crowding[SegmentStrip / 8];
    // Bit i says whether step i won its pixel. If not, its number is zero.
    uint won[SegmentStrip / 32];
} Steps;

INLINE void findWon(Axes axes, SegmentTrace grown, __global const int* bids, __local Steps* steps)
{
    const float2 line = (float2)(grown.intercept, grown.slope);
    const float2 normal = normalOf(grown.slope, grown.side);
    FOR_WIDE_LANES (step, ((grown.last - grown.first) | 7) + 1) {
        const Ints major = grown.first + step + WIDE_NUMBERS;
        const EdgeHits hits = edgesOnLine(axes, line, normal, major, major <= grown.last);
        const Ints isWon = (hits.number != 0) & (intsAt(bids, hits.number) == grown.rank);
        TEAM_OR(&steps->won[step / 32], conditionBits(isWon) << step % 32);
        STORE((__local int*)steps->numbers + step, isWon ? hits.number : 0);
        STORE((__local int*)steps->rows + step, hits.row);
        STORE((__local float*)steps->major + step, hits.major);
        STORE((__local float*)steps->minor + step, line.x + line.y * hits.major + hits.distance * (1.0f / normal.y));
        STORE((__local float*)steps->turns + step, hits.turn);
        STORE((__local float*)steps->heights + step, hits.height);
        const Probes around = makeProbes(axes.map, (Ints)(axes.isSteep) != 0, major, line.x + line.y * toFloats(major),
                                         (Floats)(SegmentSurroundings));
        STORE((__local int*)steps->crowding + step, bitCounts(around.bits));
    }
}

// The first and last of the longest run of steps that won their pixel, bridging gaps.
INLINE int2 longestRun(__local const Steps* steps, int gap)
{
    Runs runs = noRuns(gap);
    for (int word = 0; word < SegmentStrip / 32; ++word)
        extendRuns(&runs, steps->won[word], 32 * word, gap);
    return runs.longest;
}

// No edge has the number 0, so marking it does no harm.
INLINE void claim(Ints numbers, __global uchar* taken)
{
    int list[WIDTH];
    STORE(list, numbers);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
        taken[list[i]] = 1;
}

INLINE void takeRun(Axes axes, SegmentTrace grown, int2 run, __local const Steps* steps, __global uchar* taken)
{
    FOR_WIDE_LANES (step, run.y + 1) {
        const Ints index = step + WIDE_NUMBERS;
        const Ints numbers = (index >= run.x) & (index <= run.y) ? LOAD((__local const int*)steps->numbers + step) : 0;
        claim(numbers, taken);
        // A slanted edge is two pixels thick in places, and the spare ones must not make a second piece.
        for (int side = -1; side <= 1; side += 2)
            claim(numbersAlong(axes, grown.first + index, LOAD((__local const int*)steps->rows + step) + side,
                               numbers != 0),
                  taken);
    }
}

INLINE SegmentPiece fitPiece(SegmentTrace grown, __local const Steps* steps, int2 run)
{
    const float2 ends = convert_float2(run + grown.first) + (float2)(-0.5f, 0.5f);
    Moments positions = {(float2)(ends.x, grown.intercept + grown.slope * ends.x), 0, 0, 0};
    Moments turns = {(float2)(run.x, 0.0f), 0, 0, 0};
    Parabola parabola = {0, 0, 0, 0, 0, 0, 0};
    float heights = 0;
    float8 crowding = 0, turnSquares = 0, squares = 0;
    const float perHalf = 2.0f / max(run.y - run.x, 1);
    for (int batch = run.x / 8; batch <= run.y / 8; ++batch) {
        const int8 step = 8 * batch + EIGHT_NUMBERS;
        const int8 isOwn = (steps->numbers[batch] != 0) & (step >= run.x) & (step <= run.y);
        addPoints(&positions, steps->major[batch], steps->minor[batch], isOwn);
        // The ends turn with the corners there.
        const int8 isInner = isOwn & (step > run.x + 1) & (step < run.y - 1);
        addPoints(&turns, convert_float8(step), steps->turns[batch], isInner);
        turnSquares += isInner ? steps->turns[batch] * steps->turns[batch] : 0.0f;
        const float8 aside = steps->minor[batch] - (grown.intercept + grown.slope * steps->major[batch]);
        addToParabola(&parabola, convert_float8(step - run.x) * perHalf - 1.0f, aside, isOwn);
        squares += isOwn ? aside * aside : 0.0f;
        heights += sumOf(isOwn ? steps->heights[batch] : 0.0f);
        crowding += convert_float8(isOwn ? steps->crowding[batch] : 0);
    }
    const float2 line = lineOf(positions, grown.slope, 1.0f);
    const float2 low = alongAxes(grown.isSteep, (float2)(ends.x, line.x + line.y * ends.x));
    const float2 high = alongAxes(grown.isSteep, (float2)(ends.y, line.x + line.y * ends.y));
    const float4 points = (grown.side > 0) != grown.isSteep ? (float4)(low, high) : (float4)(high, low);
    const float turn = turns.count > 0 ? lineOf(turns, 0.0f, 1.0f).y * (run.y - run.x) : 0.0f;
    const float across = normalOf(grown.slope, grown.side).y;
    const float size = (ends.y - ends.x) / fabs(across);
    const float scatter = sumOf(turnSquares) / max(turns.count, 1.0f);
    // A short arc bulges too little to show, but its normals turn steadily, which gives them a variance of turn^2 / 12.
    const bool turnsSteadily = fabs(turn) > MIN_TURN && turn * turn > 12.0f * STEADY_SHARE * scatter;
    const bool bulges = isArc(bulgeOf(parabola, positions.count) * across, size);
    return (SegmentPiece){points.x,
                          points.y,
                          points.z,
                          points.w,
                          fabs(turn) * BOW_RADIUS > size && (turnsSteadily || bulges) ? 1.0f : 0.0f,
                          heights / positions.count,
                          positions.count / (run.y - run.x + 1),
                          scatter,
                          sumOf(squares) / positions.count * across * across,
                          sumOf(crowding) / positions.count * fabs(across)};
}

// A team takes each trace. It needs one run of won pixels that is `minShare` of its length. The ends of the pieces
// are listed by cell.
KERNEL settle(__global const int* bits, __global const int* features, Level level, int hasPolarity, int gap,
              float minLength, float minShare, __global const int* traces, int traceCapacity, __global const int* bids,
              __global uchar* taken, int capacity, __global int* pieces, int2 cells, __global int* heads,
              __global int* nexts)
{
    __local Steps steps;
    FOR_TEAMS (item, listSize(traces, traceCapacity, pieces)) {
        const SegmentTrace grown = LIST_ITEMS(SegmentTrace, traces)[item];
        const Axes axes = {{bits, features, level, hasPolarity}, grown.isSteep};
        FOR_LANES (word, SegmentStrip / 32)
            steps.won[word] = 0;
        TEAM_SYNC();
        findWon(axes, grown, bids, &steps);
        TEAM_SYNC();
        const int2 run = longestRun(&steps, gap);
        const bool isKept = run.y - run.x >= (int)(minShare * (grown.last - grown.first)) &&
                            isWorthKeeping(grown.first + run.x, grown.first + run.y, grown.slope, minLength);
        if (isKept)
            takeRun(axes, grown, run, &steps, taken);
        TEAM_SYNC();
        const int slot = LANE == 0 && isKept ? atomic_inc(pieces) : capacity;
        if (slot < capacity) {
            const SegmentPiece piece = fitPiece(grown, &steps, run);
            ((__global SegmentPiece*)(pieces + ListHeader))[slot] = piece;
            enlist(2 * slot, (float2)(piece.x1, piece.y1), cells, heads, nexts);
            enlist(2 * slot + 1, (float2)(piece.x2, piece.y2), cells, heads, nexts);
        }
        TEAM_SYNC();
    }
}
