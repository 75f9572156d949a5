// Joins pieces end to end. Each end chooses the end that best continues it, those that choose each other are linked,
// and a work-item walks each chain of links. Ends 2 i and 2 i + 1 are the start and the finish of piece i.
#define SHORT_RUNS
#include "kernels/common/probes.h"
#include "kernels/segment/cell_lists.h"

typedef struct SegmentPiece SegmentPiece;

// Beyond the gap that is asked for, an edge is followed this far over whatever disturbs it, if it has at most so many
// edges within so many pixels to either side.
#define BRIDGE 24.0f
#define CALM_CROWDING 5.0f
#define CALM_DISTANCE 15.0f
// An end looks for its partner within this turn of straight ahead.
#define PARTNER_TURN 0.13f

// One or more pieces, with the moments from which their common line follows.
typedef struct {
    float2 from;
    float2 to;
    float2 direction;
    float weight;
    float2 centre;
    // The second moments about the centre: x x - y y and 2 x y.
    float2 spread;
    // As in SegmentPiece.
    float curved, contrast, filled, scatter, roughness;
} Chain;

INLINE float2 squared(float2 v)
{
    return (float2)(v.x * v.x - v.y * v.y, 2.0f * v.x * v.y);
}

// The piece, as walked from one of its ends.
INLINE Chain chainFrom(__global const int* pieces, int end)
{
    const SegmentPiece piece = LIST_ITEMS(SegmentPiece, pieces)[end / 2];
    const float4 ends = (float4)(piece.x1, piece.y1, piece.x2, piece.y2);
    const float2 from = end % 2 ? ends.hi : ends.lo;
    const float2 to = end % 2 ? ends.lo : ends.hi;
    const float size = lengthOf2(to - from);
    return (Chain){from,
                   to,
                   (to - from) * (1.0f / size),
                   size,
                   0.5f * (from + to),
                   squared(to - from) * (size * (1.0f / 12.0f)),
                   piece.curved,
                   piece.contrast,
                   piece.filled,
                   piece.scatter,
                   piece.roughness};
}

// Whether `first` and then `second` lie on one line, and if so what they make.
INLINE bool join(Chain first, Chain second, Chain* joined)
{
    const float weight = first.weight + second.weight;
    const float share = second.weight / weight;
    const float2 apart = second.centre - first.centre;
    const float2 centre = first.centre + apart * share;
    const float2 spread = first.spread + second.spread + squared(apart) * (first.weight * share);
    const float size = lengthOf2(spread);
    const float2 axis = spread.x >= 0 ? (float2)(size + spread.x, spread.y) : (float2)(spread.y, size - spread.x);
    const float2 direction = axis * ((dot2(axis, first.direction) < 0 ? -1.0f : 1.0f) / lengthOf2(axis));

    const float4 x = (float4)(first.from.x, first.to.x, second.from.x, second.to.x) - centre.x;
    const float4 y = (float4)(first.from.y, first.to.y, second.from.y, second.to.y) - centre.y;
    const float4 along = x * direction.x + y * direction.y;
#define MEAN(field) (first.field + (second.field - first.field) * share)
    *joined = (Chain){centre + direction * min(along.x, along.z),
                      centre + direction * max(along.y, along.w),
                      direction,
                      weight,
                      centre,
                      spread,
                      MEAN(curved),
                      MEAN(contrast),
                      MEAN(filled),
                      MEAN(scatter),
                      MEAN(roughness)};
    return all(fabs(y * direction.x - x * direction.y) <= TOLERANCE);
}

INLINE bool comesBefore(float2 a, float2 b)
{
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

// How much of the way between two points has no edge near it.
INLINE float emptyLength(EdgeMap map, float2 from, float2 to)
{
    const bool isSteep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const float2 start = alongAxes(isSteep, from);
    const float2 span = alongAxes(isSteep, to - from);
    const int first = nearest(min(start.x, start.x + span.x) + 0.5f);
    const int last = nearest(max(start.x, start.x + span.x) - 0.5f);
    int empty = 0;
    for (int step = first; step <= last; step += WIDTH) {
        const Ints major = step + WIDE_NUMBERS;
        const Floats minor = start.y + (toFloats(major) - start.x) * (span.y / span.x);
        const Probes probes = makeProbes(map, (Ints)(isSteep) != 0, major, minor, (Floats)(TOLERANCE));
        empty += popcount(conditionBits((probes.bits == 0) & (major <= last)));
    }
    return empty * lengthOf2(span) / max(last - first + 1, 1);
}

// Whether the way between two points has few edges around it.
INLINE bool isCalm(EdgeMap map, float2 from, float2 to)
{
    const bool isSteep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const float2 start = alongAxes(isSteep, from);
    const float2 span = alongAxes(isSteep, to - from);
    float counts[8];
    for (int i = 0; i < 8; i += WIDTH) {
        const Floats share = (toFloats(i + WIDE_NUMBERS) + 0.5f) * (1.0f / 8);
        const Probes probes = makeProbes(map, (Ints)(isSteep) != 0, nearestInts(start.x + share * span.x),
                                         start.y + share * span.y, (Floats)(CALM_DISTANCE));
        STORE(counts + i, toFloats(bitCounts(probes.bits)));
    }
    return sumOf(vload8(0, counts)) * fabs(span.x) <= 8 * CALM_CROWDING * lengthOf2(span);
}

// Only what is empty is a gap: not where an edge wavers, nor where a stroke crosses, whose sides show either side of
// it.
INLINE bool isBridged(EdgeMap map, float2 from, float2 to, float gap)
{
    const float empty = emptyLength(map, from, to);
    const float size = lengthOf2(to - from);
    const float2 aside = perpendicular(to - from) * (2.0f * CROSSING / size);
    bool isCrossed = empty > gap && empty <= gap + CROSSING;
    for (int side = -1; side <= 1 && isCrossed; side += 2)
        isCrossed = size - emptyLength(map, from + (float)side * aside, to + (float)side * aside) > TOLERANCE;
    return empty <= gap || isCrossed;
}

// The nearest end that continues this one within `tolerance`, or of those that touch it the longest piece's; else -1.
INLINE int bestPartner(__global const int* pieces, int end, EdgeMap map, float gap, float tolerance, int2 cells,
                       __global const int* heads, __global const int* nexts)
{
    const Chain own = chainFrom(pieces, end ^ 1);
    const float2 far = own.to + own.direction * tolerance;
    const float margin = CROSSING + PARTNER_TURN * tolerance;
    int best = -1;
    float bestCost = MAXFLOAT;
    float2 bestCentre = 0;
    FOR_ITEMS_BETWEEN (other, min(own.to, far) - margin, max(own.to, far) + margin, cells, heads, nexts) {
        if (other / 2 == end / 2 || (map.hasPolarity && other % 2 == end % 2))
            continue;
        const Chain next = chainFrom(pieces, other);
        const float between = dot2(next.from - own.to, own.weight > next.weight ? own.direction : next.direction);
        const float cost = max(between, CROSSING) - next.weight * (1.0f / ChainTile);
        Chain joined;
        if (dot2(own.direction, next.direction) >= sqrt(1 - MAX_TURN * MAX_TURN) && between >= -CROSSING &&
            between <= tolerance && (cost < bestCost || (cost == bestCost && comesBefore(next.centre, bestCentre))) &&
            join(own, next, &joined) &&
            (between <= gap || (isBridged(map, own.to, next.from, gap) && isCalm(map, joined.from, joined.to)))) {
            best = other;
            bestCost = cost;
            bestCentre = next.centre;
        }
    }
    return best;
}

// It also clears `middleHeads` for the next kernel.
KERNEL choosePartners(__global const int* pieces, int pieceCapacity, __global const int* bits,
                      __global const int* features, Level level, int hasPolarity, float gap, int2 cells,
                      __global const int* heads, __global const int* nexts, __global int* partners,
                      __global int* middleHeads)
{
    FOR_LIST (i, cells.x * cells.y)
        middleHeads[i] = 0;
    FOR_LIST (end, pieces[0] > pieceCapacity ? 0 : 2 * pieces[0]) {
        const EdgeMap map = {bits, features, level, hasPolarity};
        // A gap of a pixel or less asks for unbroken edges.
        const float farthest = gap > 1.5f ? max(gap, BRIDGE) : gap;
        int partner = -1;
        // Most ends find a partner long before a wide gap's end.
        for (float tolerance = 0; partner < 0 && tolerance < farthest;) {
            tolerance = min(4.0f * tolerance + BRIDGE, farthest);
            partner = bestPartner(pieces, end, map, gap, tolerance, cells, heads, nexts);
        }
        partners[end] = partner;
    }
}

INLINE int linkedEnd(__global const int* partners, int end)
{
    return partners[end] >= 0 && partners[partners[end]] == end ? partners[end] : -1;
}

// A chain has two loose ends, and is walked from one.
INLINE bool startsChain(__global const int* pieces, __global const int* partners, int end, bool hasPolarity)
{
    if (linkedEnd(partners, end) >= 0)
        return false;
    if (hasPolarity)
        return end % 2 == 0;
    int last = end ^ 1;
    while (linkedEnd(partners, last) >= 0)
        last = linkedEnd(partners, last) ^ 1;
    return comesBefore(chainFrom(pieces, end).from, chainFrom(pieces, last).from);
}

// A chain is cut where it stops being straight. One that closes on itself is a curve, and is left out. The middles
// of the segments are listed by cell, and the list's note counts the chains that were long enough but curved.
KERNEL walkChains(__global const int* pieces, int pieceCapacity, int hasPolarity, __global const int* partners,
                  float minLength, int capacity, __global int* segments, int2 cells, __global int* heads,
                  __global int* nexts)
{
    FOR_LIST (start, 2 * listSize(pieces, pieceCapacity, segments)) {
        if (!startsChain(pieces, partners, start, hasPolarity))
            continue;
        for (int end = start; end >= 0;) {
            Chain whole = chainFrom(pieces, end);
            Chain longer;
            while ((end = linkedEnd(partners, end ^ 1)) >= 0 && join(whole, chainFrom(pieces, end), &longer))
                whole = longer;
            const float size = lengthOf2(whole.to - whole.from);
            const bool isCurved = whole.curved > 0.5f;
            if (size >= minLength && isCurved)
                atomic_inc(segments + 1);
            const int slot = size >= minLength && !isCurved ? atomic_inc(segments) : capacity;
            if (slot < capacity) {
                ((__global SegmentPiece*)(segments + ListHeader))[slot] =
                    (SegmentPiece){whole.from.x,
                                   whole.from.y,
                                   whole.to.x,
                                   whole.to.y,
                                   whole.curved,
                                   whole.contrast,
                                   whole.filled * whole.weight / size,
                                   whole.scatter,
                                   whole.roughness};
                enlist(slot, 0.5f * (whole.from + whole.to), cells, heads, nexts);
            }
        }
    }
}
