// Straight pieces of edge, in rounds of two launches. In trace(), seed pixels grow a line both ways and bid for its
// pixels with their rank, longest first. In settle(), a trace that won most of its pixels takes them and becomes a
// piece. Later rounds start from denser seeds, on what is left. No result depends on the order of the work-items.
#include "straight_edge.h"

typedef struct SegmentTrace SegmentTrace;

#define REACH 1.0f
// Edges given as input lie on whole pixels.
#define COARSE_REACH 1.5f
// The sine of 22.5 degrees.
#define MAX_TURN 0.38f
// How firmly the seed's own normal holds the direction, as the spread of that many square pixels of edge.
#define SEED_WEIGHT 30.0f

typedef struct {
    Axes axes;
    __global const uchar* taken;
    bool hasPolarity;
} Walk;

// A least-squares line through points relative to the first.
typedef struct {
    float2 origin;
    float count;
    float2 sum;
    float2 products;
} Moments;

INLINE void addPoint(Moments* moments, float2 point)
{
    const float2 offset = point - moments->origin;
    moments->count += 1.0f;
    moments->sum += offset;
    moments->products += offset * offset.x;
}

// The intercept and the slope.
INLINE float2 lineOf(Moments moments, float priorSlope, float priorWeight)
{
    const float2 mean = moments.sum * (1.0f / moments.count);
    const float2 spread = moments.products - moments.sum * mean.x;
    const float slope = (spread.y + priorWeight * priorSlope) / (spread.x + priorWeight);
    return (float2)(moments.origin.y + mean.y - slope * (moments.origin.x + mean.x), slope);
}

INLINE float2 normalOf(float slope, int side)
{
    return (float2)(-slope, 1.0f) * (side / sqrt(1.0f + slope * slope));
}

INLINE EdgeHit findFree(Walk walk, float2 line, float2 normal, int major)
{
    EdgeHit hit = findEdge(walk.axes, major, line.x + line.y * major, normal, walk.hasPolarity ? REACH : COARSE_REACH,
                           walk.hasPolarity ? 0.0f : COARSE_REACH, MAX_TURN);
    if (hit.pixel >= 0 && walk.taken && walk.taken[hit.pixel])
        hit.pixel = -1;
    return hit;
}

INLINE bool touchesStripEnd(int first, int last)
{
    return first % SegmentStrip <= 1 || last % SegmentStrip >= SegmentStrip - 2;
}

// A scrap at the end of a strip may be the tail of a long segment.
INLINE bool isWorthKeeping(int first, int last, float slope, float leastLength)
{
    const float steps = last - first + 1;
    return steps * steps * (1.0f + slope * slope) >= leastLength * leastLength ||
           (steps >= 3 && touchesStripEnd(first, last));
}

INLINE SegmentTrace grow(Walk walk, int2 seed, char4 feature, int gap)
{
    const float2 seedNormal = featureNormal(feature);
    const float seedSlope = -seedNormal.x / seedNormal.y;
    const int side = seedNormal.y < 0 ? -1 : 1;
    Moments moments = {featurePosition(feature, seed.x, seed.y), 1.0f, 0.0f, 0.0f};
    float2 line = lineOf(moments, seedSlope, SEED_WEIGHT);
    float2 normal = seedNormal;

    const int stripFirst = seed.x / SegmentStrip * SegmentStrip;
    const int stripLast = min(stripFirst + SegmentStrip, walk.axes.size.x) - 1;
    int first = seed.x;
    int last = seed.x;
    // Both ends advance together, so that the fit stays balanced.
    for (int step = 1;; ++step) {
        const bool goesBack = seed.x - step >= max(stripFirst, first - gap - 1);
        const bool goesOn = seed.x + step <= min(stripLast, last + gap + 1);
        if (!goesBack && !goesOn)
            break;
        const EdgeHit back = goesBack ? findFree(walk, line, normal, seed.x - step) : (EdgeHit){.pixel = -1};
        const EdgeHit on = goesOn ? findFree(walk, line, normal, seed.x + step) : (EdgeHit){.pixel = -1};
        if (back.pixel >= 0) {
            first = seed.x - step;
            addPoint(&moments, back.position);
        }
        if (on.pixel >= 0) {
            last = seed.x + step;
            addPoint(&moments, on.position);
        }
        if (step % 4 == 2) {
            line = lineOf(moments, seedSlope, SEED_WEIGHT);
            normal = normalOf(line.y, side);
        }
    }
    line = lineOf(moments, seedSlope, 1.0f);
    const int length = (int)(moments.count * sqrt(1.0f + line.y * line.y));
    const int rank = min(length, 255) << 16 | (seed.x % SegmentStrip) << 9 | (seed.y & 255) << 1 | walk.axes.isSteep;
    return (SegmentTrace){line.x, line.y, first, last, walk.axes.isSteep, side, rank};
}

KERNEL clearBids(__global const uint* points, __global const int* counts, Level level, __global int* bids,
                 __global uchar* taken)
{
    FOR_LIST (i, counts[0]) {
        const int2 at = unpackPoint(points[level.offset + i]);
        bids[pixelIndex(level, at.x, at.y)] = 0;
        taken[pixelIndex(level, at.x, at.y)] = 0;
    }
}

// Seeds are the pixels whose major coordinate is `phase` modulo `spacing`, a power of two.
KERNEL trace(__global const uchar* edges, __global const char4* features, __global const char4* listed,
             __global const uint* points, __global const int* counts, Level level, int hasPolarity, int round,
             int spacing, int phase, int gap, float leastLength, __global const uchar* taken, __global int* bids,
             int capacity, __global int* traces)
{
    FOR_LIST (i, counts[0]) {
        const int2 at = unpackPoint(points[level.offset + i]);
        const bool isSteep = abs(listed[i].x) > abs(listed[i].y);
        const int2 seed = isSteep ? at.yx : at;
        if ((seed.x & (spacing - 1)) != phase || !hasNormal(listed[i]) || taken[pixelIndex(level, at.x, at.y)])
            continue;
        const Walk walk = {makeAxes(edges, features, level, isSteep), taken, hasPolarity};
        SegmentTrace grown = grow(walk, seed, isSteep ? listed[i].yxzw : listed[i], gap);
        if (!isWorthKeeping(grown.first, grown.last, grown.slope, leastLength))
            continue;
        // Later rounds outbid earlier ones, which saves clearing the bids.
        grown.rank |= round << 24;
        const float2 normal = normalOf(grown.slope, grown.side);
        for (int major = grown.first; major <= grown.last; ++major) {
            const EdgeHit hit = findFree(walk, (float2)(grown.intercept, grown.slope), normal, major);
            if (hit.pixel < 0)
                continue;
            atomic_max(&bids[hit.pixel], grown.rank);
            // A diagonal is a staircase, which a trace along the other axis would climb by other pixels.
            for (int side = -1; side <= 1 && fabs(grown.slope) > 0.6f; side += 2) {
                if (edges[hit.pixel + side * walk.axes.steps.y])
                    atomic_max(&bids[hit.pixel + side * walk.axes.steps.y], grown.rank);
            }
        }
        APPEND(SegmentTrace, traces, capacity, grown);
    }
}

INLINE EdgeHit findWon(Walk walk, SegmentTrace grown, float2 normal, int major, __global const int* bids)
{
    EdgeHit hit = findFree(walk, (float2)(grown.intercept, grown.slope), normal, major);
    if (hit.pixel >= 0 && bids[hit.pixel] != grown.rank)
        hit.pixel = -1;
    return hit;
}

// A trace needs one run of won pixels that is `leastShare` of its length.
KERNEL settle(__global const uchar* edges, __global const char4* features, Level level, int hasPolarity, int gap,
              float leastLength, float leastShare, __global const int* traces, int traceCapacity,
              __global const int* bids, __global uchar* taken, int capacity, __global int* pieces)
{
    const int count = listSize(traces, traceCapacity, pieces);
    FOR_LIST (i, count) {
        const SegmentTrace grown = LIST_ITEMS(SegmentTrace, traces)[i];
        const Walk walk = {makeAxes(edges, features, level, grown.isSteep), 0, hasPolarity};
        const float2 normal = normalOf(grown.slope, grown.side);
        const int leastSteps = (int)(leastShare * (grown.last - grown.first));
        int2 best = (int2)(0, -1);
        int2 run = (int2)(grown.first, grown.first - gap - 2);
        for (int major = grown.first; major <= grown.last; ++major) {
            if (findWon(walk, grown, normal, major, bids).pixel >= 0) {
                run = (int2)(major - run.y > gap + 1 ? major : run.x, major);
                best = run.y - run.x > best.y - best.x ? run : best;
            } else if (major - run.y > gap && grown.last - major < leastSteps) {
                break;
            }
        }
        if (best.y - best.x < leastSteps || !isWorthKeeping(best.x, best.y, grown.slope, leastLength))
            continue;

        Moments positions = {(float2)(best.x, grown.intercept + grown.slope * best.x), 0.0f, 0.0f, 0.0f};
        Moments turns = {(float2)(best.x, 0.0f), 0.0f, 0.0f, 0.0f};
        float heights = 0;
        for (int major = best.x; major <= best.y; ++major) {
            const EdgeHit hit = findWon(walk, grown, normal, major, bids);
            if (hit.pixel < 0)
                continue;
            // A slanted edge is two pixels thick in places, and the spare ones must not make a second piece.
            taken[hit.pixel] = 1;
            taken[hit.pixel - walk.axes.steps.y] = 1;
            taken[hit.pixel + walk.axes.steps.y] = 1;
            addPoint(&positions, hit.position);
            // The ends turn with the corners there.
            if (major > best.x + 1 && major < best.y - 1)
                addPoint(&turns, (float2)(major, hit.turn));
            heights += 2 * hit.height;
        }
        const float2 line = lineOf(positions, grown.slope, 1.0f);
        const float2 low = alongAxes(grown.isSteep, (float2)(best.x - 0.5f, line.x + line.y * (best.x - 0.5f)));
        const float2 high = alongAxes(grown.isSteep, (float2)(best.y + 0.5f, line.x + line.y * (best.y + 0.5f)));
        const float4 ends = (grown.side > 0) != grown.isSteep ? (float4)(low, high) : (float4)(high, low);
        const float turn = (turns.count > 0 ? lineOf(turns, 0.0f, 10.0f).y : 0.0f) * (best.y - best.x) *
                           (grown.isSteep ? -1.0f : 1.0f);
        APPEND(struct SegmentPiece, pieces, capacity,
               ((struct SegmentPiece){ends.x, ends.y, ends.z, ends.w, turn, heights / positions.count}));
    }
}
