// Seed pixels grow a line both ways, and each trace bids for its pixels with its rank, longest first. Settling follows
// (segment_settle.cl), and later rounds start from denser seeds on what is left. No result depends on the order of
// work.
#include "features.h"
#include "segment_walk.h"

#define REACH 1.0f
// Edges given as input lie on whole pixels.
#define COARSE_REACH 1.5f
// The sine of 22.5 degrees.
#define MAX_TURN 0.38f
// How firmly the seed's own normal holds the direction, as the spread of that many square pixels of edge.
#define SEED_WEIGHT 30.0f
// Few points are seeds, so a team gathers those among this many before it traces.
#define SEED_BATCH 128

INLINE EdgeHits findFree(Axes axes, __global const uchar* taken, float2 line, float2 normal, Ints major, Ints isWanted)
{
    const float reach = axes.map.hasPolarity ? REACH : COARSE_REACH;
    const Floats minor = line.x + line.y * toFloats(major);
    const Probes probes = probeLine(axes, isWanted ? major : -1, minor, normal, reach);
    EdgeHits hits = findEdges(axes, probes, minor, normal, reach, axes.map.hasPolarity ? 0.0f : reach, MAX_TURN);
    hits.isFound &= GATHER(taken, hits.number) == 0;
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

INLINE SegmentTrace grow(Axes axes, __global const uchar* taken, int2 seed, char4 feature, int gap)
{
    float2 normal = featureNormal(feature);
    const float seedSlope = -normal.x / normal.y;
    const int side = normal.y < 0 ? -1 : 1;
    Moments moments = {featurePosition(feature, seed.x, seed.y), EIGHT_NUMBERS == 0 ? 1.0f : 0.0f, 0, 0, 0, 0};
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
        const int backSteps = !goesBack ? 0 : goesOn ? WIDTH / 2 : WIDTH;
        const Ints major = EIGHT_NUMBERS < backSteps ? back - EIGHT_NUMBERS : on - backSteps + EIGHT_NUMBERS;
        const EdgeHits hits = findFree(axes, taken, line, normal, major, (major >= stripFirst) & (major <= stripLast));
        const uint found = conditionBits(hits.isFound);
        first -= advance(found & ((1 << backSteps) - 1), first - back - 1, gap);
        last += advance(found >> backSteps, on - last - 1, gap);
        back -= backSteps;
        on += WIDTH - backSteps;
        goesBack = back >= max(stripFirst, first - gap - 1);
        goesOn = on <= min(stripLast, last + gap + 1);

        const Floats minor = line.x + line.y * hits.major + hits.distance * (1.0f / normal.y);
        addPoints(&moments, hits.major, minor, hits.isFound & (major >= first) & (major <= last));
        line = lineOf(moments, seedSlope, goesBack || goesOn ? SEED_WEIGHT : 1.0f);
        normal = normalOf(line.y, side);
    }
    const int length = (int)(sumOf(moments.count) * sqrt(1.0f + line.y * line.y));
    const int rank = min(length, 255) << 16 | (seed.x % SegmentStrip) << 9 | (seed.y & 255) << 1 | axes.isSteep;
    return (SegmentTrace){line.x, line.y, first, last, axes.isSteep, side, rank, {0}};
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

// Bids for the pixels along the final line, and notes them in `listed`.
INLINE void bid(Axes axes, __global const uchar* taken, SegmentTrace grown, __global int* bids,
                __global SegmentTrace* listed)
{
    const float2 line = (float2)(grown.intercept, grown.slope);
    const float2 normal = normalOf(grown.slope, grown.side);
    // A diagonal is a staircase, which a trace along the other axis would climb by other pixels.
    const bool isStaircase = fabs(grown.slope) > 0.6f;
    for (int batch = 0; grown.first + batch * WIDTH <= grown.last; ++batch) {
        const Ints major = grown.first + batch * WIDTH + EIGHT_NUMBERS;
        const EdgeHits hits = findFree(axes, taken, line, normal, major, major <= grown.last);
        const Ints rows = hits.row - nearestInts(line.x + line.y * toFloats(major)) + ON_THE_LINE;
        listed->rows[batch] = orOf(hits.isFound ? rows << 4 * EIGHT_NUMBERS : 0);
        bidFor(hits.isFound ? hits.number : 0, grown.rank, bids);
        for (int side = -1; side <= 1 && isStaircase; side += 2)
            bidFor(numbersAlong(axes, major, hits.row + side, hits.isFound), grown.rank, bids);
    }
}

KERNEL clearBids(__global const int* counts, Level level, __global int* bids, __global uchar* taken, int cellCount,
                 __global int* heads)
{
    FOR_LIST (i, counts[0]) {
        bids[level.offset + i] = 0;
        taken[level.offset + i] = 0;
    }
    FOR_LIST (i, cellCount)
        heads[i] = 0;
}

INLINE bool isSteepAt(char4 feature)
{
    return abs(feature.x) > abs(feature.y);
}

// Seeds are the pixels whose major coordinate is `phase` modulo `spacing`, a power of two.
KERNEL trace(__global const int* bits, __global const int* features, __global const uint* points,
             __global const int* counts, Level level, int hasPolarity, int round, int spacing, int phase, int gap,
             float leastLength, __global const uchar* taken, __global int* bids, int capacity, __global int* traces)
{
    __local int seeds[SEED_BATCH];
    __local int seedCount;
    const EdgeMap map = {bits, features, level, hasPolarity};
    __global const char4* listed = (__global const char4*)features;
    const int end = level.offset + counts[0];
    for (int start = level.offset + TEAM * SEED_BATCH; start < end; start += TEAM_COUNT * SEED_BATCH) {
        if (LANE == 0)
            seedCount = 0;
        TEAM_SYNC();
        FOR_LANES (i, min(SEED_BATCH, end - start)) {
            const uint major = points[start + i] >> 16 * isSteepAt(listed[start + i]);
            if (((major & (spacing - 1)) == phase) & !taken[start + i])
                seeds[TEAM_NEXT(&seedCount)] = start + i;
        }
        TEAM_SYNC();
        FOR_LANES (i, seedCount) {
            const int2 at = unpackPoint(points[seeds[i]]);
            const char4 feature = listed[seeds[i]];
            if (!hasNormal(feature))
                continue;
            const Axes axes = {map, isSteepAt(feature)};
            SegmentTrace grown =
                grow(axes, taken, axes.isSteep ? at.yx : at, axes.isSteep ? feature.yxzw : feature, gap);
            if (!isWorthKeeping(grown.first, grown.last, grown.slope, leastLength))
                continue;
            // Later rounds outbid earlier ones, which saves clearing the bids.
            grown.rank |= round << 24;
            const int slot = atomic_inc(traces);
            if (slot < capacity) {
                __global SegmentTrace* entry = (__global SegmentTrace*)(traces + ListHeader) + slot;
                *entry = grown;
                bid(axes, taken, grown, bids, entry);
            }
        }
        TEAM_SYNC();
    }
}
