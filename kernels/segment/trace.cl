// Seeds grow a line both ways, and each trace bids for its pixels with its rank, longest first. Settling follows
// (segment/settle.cl), and later rounds start from denser seeds on what is left. No result depends on the order of
// work.
#define SHORT_RUNS
#include "kernels/segment/walk.h"

// How firmly the seed's own normal holds the direction, as the spread of that many square pixels of edge.
#define SEED_WEIGHT 16.0f

// The eight steps that a trace takes between one fit and the next.
typedef struct {
    float8 major;
    float8 distance;
    int8 number;
} Steps;

INLINE EdgeHits findFree(Axes axes, __global const uchar* taken, float2 line, float2 normal, Ints major, Ints isWanted)
{
    EdgeHits hits = edgesOnLine(axes, line, normal, major, isWanted);
    hits.number = bytesAt(taken, hits.number) == 0 ? hits.number : 0;
    return hits;
}

// How far an end moves on, if it is followed by `missed` misses and then by `hits`.
INLINE int advance(uint hits, int missed, int gap)
{
    const uint found = hits << (missed + 1) | 1;
    uint bridged = found;
    for (int i = 0; i < gap; ++i)
        bridged |= bridged << 1;
    return 31 - (int)clz(found & (bridged ^ (bridged + 1)));
}

INLINE SegmentTrace grow(Axes axes, __global const uchar* taken, int2 seed, char4 feature, int gap,
                         __local Steps* steps)
{
    float2 normal = featureNormal(feature);
    const float seedSlope = -normal.x / normal.y;
    const int side = normal.y < 0 ? -1 : 1;
    Moments moments = {featurePosition(feature, seed.x, seed.y), 1.0f, 0, 0};
    float2 line = (float2)(moments.origin.y - seedSlope * moments.origin.x, seedSlope);

    const int stripFirst = seed.x / SegmentStrip * SegmentStrip;
    const int stripLast = min(stripFirst + SegmentStrip, majorSize(axes)) - 1;
    int first = seed.x;
    int last = seed.x;
    int back = seed.x - 1;
    int on = seed.x + 1;
    bool goesBack = back >= stripFirst;
    bool goesOn = on <= stripLast;
    while (goesBack || goesOn) {
        // Both ends advance together, so that the fit stays balanced.
        const int backSteps = !goesBack ? 0 : goesOn ? 4 : 8;
        FOR_WIDE_LANES (i, 8) {
            const Ints step = i + WIDE_NUMBERS;
            const Ints major = step < backSteps ? back - step : on - backSteps + step;
            const EdgeHits hits =
                findFree(axes, taken, line, normal, major, (major >= stripFirst) & (major <= stripLast));
            STORE((__local float*)&steps->major + i, hits.major);
            STORE((__local float*)&steps->distance + i, hits.distance);
            STORE((__local int*)&steps->number + i, hits.number);
        }
        TEAM_SYNC();
        const Steps found = *steps;
        TEAM_SYNC();
        const uint hits = eightBits(found.number != 0);
        first -= advance(hits & ((1 << backSteps) - 1), first - back - 1, gap);
        last += advance(hits >> backSteps, on - last - 1, gap);
        const int8 isWithin =
            EIGHT_NUMBERS < backSteps ? EIGHT_NUMBERS <= back - first : EIGHT_NUMBERS <= last - on + backSteps;
        addPoints(&moments, found.major, line.x + line.y * found.major + found.distance * (1.0f / normal.y),
                  isWithin & (found.number != 0));

        back -= backSteps;
        on += 8 - backSteps;
        goesBack = back >= max(stripFirst, first - gap - 1);
        goesOn = on <= min(stripLast, last + gap + 1);
        line = lineOf(moments, seedSlope, goesBack || goesOn ? SEED_WEIGHT : 1.0f);
        normal = normalOf(line.y, side);
    }
    const int length = (int)(moments.count * sqrt(1.0f + line.y * line.y));
    const int rank = min(length, 255) << 16 | (seed.x % SegmentStrip) << 9 | (seed.y & 255) << 1 | axes.isSteep;
    return (SegmentTrace){line.x, line.y, first, last, axes.isSteep, side, rank};
}

INLINE void bidFor(Ints numbers, int rank, __global int* bids)
{
    int list[WIDTH];
    STORE(list, numbers);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) {
        if (list[i])
            atomic_max(&bids[list[i]], rank);
    }
}

// Bids for the pixels along the final line.
INLINE void bid(Axes axes, __global const uchar* taken, SegmentTrace grown, __global int* bids)
{
    const float2 line = (float2)(grown.intercept, grown.slope);
    const float2 normal = normalOf(grown.slope, grown.side);
    // A diagonal is a staircase, which a trace along the other axis would climb by other pixels.
    const bool isStaircase = fabs(grown.slope) > 0.6f;
    FOR_WIDE_LANES (step, grown.last - grown.first + 1) {
        const Ints major = grown.first + step + WIDE_NUMBERS;
        const EdgeHits hits = findFree(axes, taken, line, normal, major, major <= grown.last);
        bidFor(hits.number, grown.rank, bids);
        for (int side = -1; side <= 1 && isStaircase; side += 2)
            bidFor(numbersAlong(axes, major, hits.row + side, hits.number != 0), grown.rank, bids);
    }
}

// A team takes each seed of the round; see segment/seeds.cl.
KERNEL trace(__global const int* bits, __global const int* features, __global const uint* points, Level level,
             int hasPolarity, __global const int* seeds, int seedCapacity, int round, int gap, float minLength,
             __global const uchar* taken, __global int* bids, int capacity, __global int* traces)
{
    __local Steps steps;
    FOR_TEAMS (item, seeds[round]) {
        const int number = seeds[ListHeader + round * seedCapacity + item];
        const char4 feature = as_char4(features[number]);
        if (taken[number] || !hasNormal(feature))
            continue;
        const int2 at = unpackPoint(points[number]);
        const Axes axes = {{bits, features, level, hasPolarity}, isSteepAt(feature)};
        SegmentTrace grown =
            grow(axes, taken, axes.isSteep ? at.yx : at, axes.isSteep ? feature.yxzw : feature, gap, &steps);
        if (!isWorthKeeping(grown.first, grown.last, grown.slope, minLength))
            continue;
        // Later rounds outbid earlier ones, which saves clearing the bids.
        grown.rank |= (round + 1) << 24;
        if (LANE == 0)
            APPEND(SegmentTrace, traces, capacity, grown);
        bid(axes, taken, grown, bids);
    }
}
