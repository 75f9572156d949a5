// Lists the pairs of segments that could be the two sides of a stroke. A team takes each segment, and looks along it
// for the middles of shorter ones.
#include "kernels/segment/cell_lists.h"

typedef struct SegmentPiece SegmentPiece;
typedef struct SegmentPair SegmentPair;

// A stroke has the same ground on both sides, so the fainter one has at least this share of the other's contrast.
#define BALANCE 0.85f

INLINE float2 spanOf(SegmentPiece piece)
{
    return (float2)(piece.x2 - piece.x1, piece.y2 - piece.y1);
}

INLINE bool facesAcross(SegmentPiece longer, SegmentPiece other, float width)
{
    const float size = lengthOf2(spanOf(longer));
    const float otherSize = lengthOf2(spanOf(other));
    const float2 direction = spanOf(longer) * (1.0f / size);
    const float2 from = (float2)(other.x1 - longer.x1, other.y1 - longer.y1);
    const float2 to = (float2)(other.x2 - longer.x1, other.y2 - longer.y1);
    const float overlap = min(size, dot2(from, direction)) - max(0.0f, dot2(to, direction));
    const float first = dot2(from, perpendicular(direction));
    const float second = dot2(to, perpendicular(direction));
    const float apart = 0.5f * fabs(first + second);
    return otherSize <= size && overlap >= MAJORITY * otherSize && fabs(first - second) <= TOLERANCE && apart < width &&
           min(longer.contrast, other.contrast) >= BALANCE * max(longer.contrast, other.contrast);
}

KERNEL findPairs(__global const int* segments, int segmentCapacity, float width, int2 cells, __global const int* heads,
                 __global const int* nexts, int capacity, __global int* pairs)
{
    FOR_TEAMS (item, listSize(segments, segmentCapacity, pairs)) {
        const SegmentPiece longer = LIST_ITEMS(SegmentPiece, segments)[item];
        const bool isSteep = fabs(spanOf(longer).y) > fabs(spanOf(longer).x);
        // From here on, vectors are (major, minor).
        const float4 ends = isSteep ? (float4)(longer.y1, longer.x1, longer.y2, longer.x2)
                                    : (float4)(longer.x1, longer.y1, longer.x2, longer.y2);
        const int2 size = isSteep ? cells.yx : cells;
        const float slope = (ends.w - ends.y) / (ends.z - ends.x);
        const float tolerance = width * sqrt(1.0f + slope * slope) + fabs(slope) * (0.5f * SegmentCell + 1.0f) + 0.5f;
        const int first = cellOf((float2)(min(ends.x, ends.z) - width), size).x;
        FOR_LANES (step, cellOf((float2)(max(ends.x, ends.z) + width), size).x - first + 1) {
            const float major = (first + step + 0.5f) * SegmentCell;
            const float2 low = (float2)(major, ends.y + slope * (major - ends.x) - tolerance);
            const float2 high = low + (float2)(0.0f, 2.0f * tolerance);
            FOR_ITEMS_BETWEEN (other, isSteep ? low.yx : low, isSteep ? high.yx : high, cells, heads, nexts) {
                if (other != item && facesAcross(longer, LIST_ITEMS(SegmentPiece, segments)[other], width))
                    APPEND(SegmentPair, pairs, capacity, ((SegmentPair){item, other}));
            }
        }
    }
}
