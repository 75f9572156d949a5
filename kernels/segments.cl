// Straight pieces of edge, in rounds of three launches. In trace(), seed pixels grow a line both ways. In bid(), each
// trace bids for its pixels with its rank, longest first. In settle(), a trace that won most of its pixels takes them
// and becomes a piece. Later rounds start from denser seeds, on what is left. No result depends on the order of work.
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
             int spacing, int phase, int gap, float leastLength, __global const uchar* taken, int capacity,
             __global int* traces)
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
        APPEND(SegmentTrace, traces, capacity, grown);
    }
}

// A team takes each trace, and a lane each step of it.
KERNEL bid(__global const uchar* edges, __global const char4* features, Level level, int hasPolarity,
           __global const int* traces, int traceCapacity, __global const uchar* taken, __global int* bids)
{
    for (int item = TEAM; item < min(traces[0], traceCapacity); item += TEAM_COUNT) {
        const SegmentTrace grown = LIST_ITEMS(SegmentTrace, traces)[item];
        const Walk walk = {makeAxes(edges, features, level, grown.isSteep), taken, hasPolarity};
        const float2 normal = normalOf(grown.slope, grown.side);
        FOR_LANES (step, grown.last - grown.first + 1) {
            const EdgeHit hit = findFree(walk, (float2)(grown.intercept, grown.slope), normal, grown.first + step);
            // A diagonal is a staircase, which a trace along the other axis would climb by other pixels.
            const int spread = fabs(grown.slope) > 0.6f;
            for (int side = -spread; side <= spread && hit.pixel >= 0; ++side) {
                if (edges[hit.pixel + side * walk.axes.steps.y])
                    atomic_max(&bids[hit.pixel + side * walk.axes.steps.y], grown.rank);
            }
        }
    }
}

// The first and last of the longest run of steps that have a pixel, bridging gaps.
INLINE int2 longestRun(__local const EdgeHit* hits, int count, int gap)
{
    int2 best = (int2)(0, -1);
    int2 run = (int2)(0, -gap - 2);
    for (int step = 0; step < count; ++step) {
        if (hits[step].pixel >= 0) {
            run = (int2)(step - run.y > gap + 1 ? step : run.x, step);
            best = run.y - run.x > best.y - best.x ? run : best;
        }
    }
    return best;
}

INLINE struct SegmentPiece fitPiece(SegmentTrace grown, __local const EdgeHit* hits, int2 run)
{
    const float2 ends = convert_float2(run + grown.first) + (float2)(-0.5f, 0.5f);
    Moments positions = {hits[run.x].position, 0.0f, 0.0f, 0.0f};
    Moments turns = {(float2)(run.x, 0.0f), 0.0f, 0.0f, 0.0f};
    float heights = 0;
    for (int step = run.x; step <= run.y; ++step) {
        if (hits[step].pixel < 0)
            continue;
        addPoint(&positions, hits[step].position);
        // The ends turn with the corners there.
        if (step > run.x + 1 && step < run.y - 1)
            addPoint(&turns, (float2)(step, hits[step].turn));
        heights += 2 * hits[step].height;
    }
    const float2 line = lineOf(positions, grown.slope, 1.0f);
    const float2 low = alongAxes(grown.isSteep, (float2)(ends.x, line.x + line.y * ends.x));
    const float2 high = alongAxes(grown.isSteep, (float2)(ends.y, line.x + line.y * ends.y));
    const float4 points = (grown.side > 0) != grown.isSteep ? (float4)(low, high) : (float4)(high, low);
    const float turn = turns.count > 0 ? lineOf(turns, 0.0f, 10.0f).y * (run.y - run.x) : 0.0f;
    return (struct SegmentPiece){
        points.x, points.y, points.z, points.w, grown.isSteep ? -turn : turn, heights / positions.count};
}

// A team takes each trace. It needs one run of won pixels that is `leastShare` of its length.
KERNEL settle(__global const uchar* edges, __global const char4* features, Level level, int hasPolarity, int gap,
              float leastLength, float leastShare, __global const int* traces, int traceCapacity,
              __global const int* bids, __global uchar* taken, int capacity, __global int* pieces)
{
    __local EdgeHit hits[SegmentStrip];
    const int count = listSize(traces, traceCapacity, pieces);
    for (int item = TEAM; item < count; item += TEAM_COUNT) {
        const SegmentTrace grown = LIST_ITEMS(SegmentTrace, traces)[item];
        const Walk walk = {makeAxes(edges, features, level, grown.isSteep), 0, hasPolarity};
        const float2 normal = normalOf(grown.slope, grown.side);
        const int steps = grown.last - grown.first + 1;
        FOR_LANES (step, steps) {
            EdgeHit hit = findFree(walk, (float2)(grown.intercept, grown.slope), normal, grown.first + step);
            hit.pixel = hit.pixel >= 0 && bids[hit.pixel] == grown.rank ? hit.pixel : -1;
            hits[step] = hit;
        }
        TEAM_SYNC();

        const int2 run = longestRun(hits, steps, gap);
        const bool isKept = run.y - run.x >= (int)(leastShare * (steps - 1)) &&
                            isWorthKeeping(grown.first + run.x, grown.first + run.y, grown.slope, leastLength);
        FOR_LANES (step, isKept ? run.y - run.x + 1 : 0) {
            // A slanted edge is two pixels thick in places, and the spare ones must not make a second piece.
            const int pixel = hits[run.x + step].pixel;
            for (int side = -1; side <= 1 && pixel >= 0; ++side)
                taken[pixel + side * walk.axes.steps.y] = 1;
        }
        if (LANE == 0 && isKept)
            APPEND(struct SegmentPiece, pieces, capacity, fitPiece(grown, hits, run));
        TEAM_SYNC();
    }
}
