// Cuts the chains of one level into straight pieces. A lane takes each chain, and grows a least-squares line along it
// for as long as the edges keep to that line.

#include "kernels/common/chains.h"
#include "kernels/segment/cell_lists.h"

typedef struct SegmentPiece SegmentPiece;

// The tangent of the angle that an edge may turn by.
#define MAX_SLANT (MAX_TURN / sqrt(1 - MAX_TURN * MAX_TURN))
// Where steady turning explains this share of the normals' scatter, they belong to an arc.
#define STEADY_SHARE 0.85f

// Sums for the regression of values v on places u: 1, u, v, u u, u v and v v.
typedef float8 Moments;

INLINE Moments momentsOf(float u, float v)
{
    return (Moments)(1, u, v, u * u, u * v, v * v, 0, 0);
}

// About the mean: u u, u v and v v.
INLINE float3 spreadOf(Moments sums)
{
    return sums.s345 - sums.s112 * sums.s122 * (1.0f / max(sums.s0, 1.0f));
}

// In the frame of its first edge: u runs along that edge, and v along its normal.
typedef struct {
    float2 origin;
    float2 normal;
    Moments places;
    // Of the edges' own slopes. Those at the ends turn with the corners there, so the first two are left out, and
    // the last two are held back.
    Moments slopes;
    float4 heldBack;
    float slopeSum;
    float heights;
    float last;
    // The fitted line.
    float intercept;
    float slope;
} Trace;

INLINE Trace traceFrom(ChainEdge edge, float2 normal)
{
    return (Trace){positionAt(edge), normal * (1.0f / lengthOf2(normal)), momentsOf(0, 0), .heights = heightOf(edge)};
}

// Where an edge lies in that frame, its own slope, and the height of its step.
INLINE float4 placeIn(Trace trace, ChainEdge edge, Walker walker)
{
    const float2 offset = positionAt(edge) - trace.origin;
    const float2 normal = normalAt(edge, walker);
    return (float4)(cross2(trace.normal, offset), dot2(trace.normal, offset),
                    cross2(normal, trace.normal) / max(dot2(normal, trace.normal), 0.1f), heightOf(edge));
}

INLINE bool keepsTo(Trace trace, float4 place, bool hasPolarity)
{
    // Edges given as input lie on whole pixels.
    const float tolerance = EDGE_ERROR + (hasPolarity ? 0.0f : 1.0f);
    return fabs(place.y - trace.intercept - trace.slope * place.x) < tolerance &&
           fabs(place.z - trace.slope) <= MAX_SLANT * (1.0f + place.z * trace.slope);
}

INLINE void extend(Trace* trace, float4 place)
{
    const float u = place.x, v = place.y, slope = place.z;
    if (trace->places.s0 >= 4)
        trace->slopes += momentsOf(trace->heldBack.x, trace->heldBack.y);
    trace->heldBack = (float4)(trace->heldBack.hi, u, slope);
    trace->places += momentsOf(u, v);
    trace->slopeSum += slope;
    trace->heights += place.w;
    trace->last = u;

    const float share = 1.0f / trace->places.s0;
    const float3 spread = spreadOf(trace->places);
    const float weight = NORMAL_WEIGHT * NORMAL_WEIGHT;
    trace->slope = (spread.y + weight * share * trace->slopeSum) / (spread.x + weight);
    trace->intercept = (trace->places.s2 - trace->slope * trace->places.s1) * share;
}

// The mean square distance of the values from a line of that slope through their mean.
INLINE float scatterOf(Moments sums, float slope)
{
    const float3 spread = spreadOf(sums);
    return max(spread.z - slope * (2.0f * spread.y - slope * spread.x), 0.0f) / max(sums.s0, 1.0f);
}

INLINE SegmentPiece pieceOf(Trace trace, float first)
{
    const float2 along = perpendicular(trace.normal) + trace.slope * trace.normal;
    const float2 start = trace.origin + trace.intercept * trace.normal;
    const float2 from = start + (max(trace.last, first) + 0.5f) * along;
    const float2 to = start + (min(trace.last, first) - 0.5f) * along;
    const float size = lengthOf2(to - from);

    const float3 spread = spreadOf(trace.slopes);
    const float turn = size * spread.y / (spread.x + 1.0f);
    const float lean = trace.slopes.s2 / max(trace.slopes.s0, 1.0f) - trace.slope;
    const float scatter = scatterOf(trace.slopes, 0) + lean * lean;
    // Normals that turn steadily have a variance of turn^2 / 12.
    const bool turnsSteadily = turn * turn > 12.0f * STEADY_SHARE * scatter;
    const bool isCurved = fabs(turn) * BOW_RADIUS > size && turnsSteadily;

    const float steps = max(fabs(to.x - from.x), fabs(to.y - from.y));
    return (SegmentPiece){from.x,
                          from.y,
                          to.x,
                          to.y,
                          isCurved,
                          trace.heights / trace.places.s0,
                          min(trace.places.s0 / steps, 1.0f),
                          scatter,
                          scatterOf(trace.places, trace.slope)};
}

// Where the piece begins. The line may have swung away from its first edges, as where it starts on a bend.
INLINE float headOf(Trace trace, Walker walker, __global const uint* points, __global const char4* features,
                    __global const int2* links, bool hasPolarity)
{
    float4 head = 0;
    while (!keepsTo(trace, head, hasPolarity) && head.x < 0.5f * trace.last && advance(links, &walker))
        head = placeIn(trace, chainEdge(points, features, walker.number), walker);
    return head.x;
}

INLINE void listPiece(SegmentPiece piece, int capacity, __global int* pieces, int2 cells, __global int* heads,
                      __global int* nexts)
{
    const int slot = atomic_inc(pieces);
    if (slot >= capacity)
        return;
    ((__global SegmentPiece*)(pieces + ListHeader))[slot] = piece;
    enlist(2 * slot, (float2)(piece.x1, piece.y1), cells, heads, nexts);
    enlist(2 * slot + 1, (float2)(piece.x2, piece.y2), cells, heads, nexts);
}

// Pieces shorter than `minLength` are left out. Their ends are listed by cell.
KERNEL cutStraight(Level level, __global const int* counts, int index, __global const uint* points,
                   __global const char4* features, int hasPolarity, __global const int2* links, float minLength,
                   int capacity, __global int* pieces, int2 cells, __global int* heads, __global int* nexts)
{
    FOR_LIST (item, counts[index]) {
        const int first = level.offset + item;
        const int exit = startingExit(links, points, first, hasPolarity);
        if (exit < 0)
            continue;

        Walker walker = walkerAt(links, first, exit);
        ChainEdge here = chainEdge(points, features, first);
        Trace trace = traceFrom(here, normalAt(here, walker));

        Walker start = walker, resume = walker;
        for (int steps = 0, strays = 0;; ++steps) {
            // The longest chain sets a GPU's pace, so the edge is fetched beside its links.
            here = chainEdge(points, features, max(walker.next, 0));
            const bool isEnd = steps >= MAX_STEPS || walker.next == first || !advance(links, &walker);
            const float4 place = placeIn(trace, here, walker);
            if (!isEnd && keepsTo(trace, place, hasPolarity)) {
                extend(&trace, place);
                strays = 0;
                continue;
            }
            // The next piece starts from the first edge that strayed.
            resume = strays == 0 ? walker : resume;
            if (!isEnd && ++strays <= ShortestPiece)
                continue;

            if (fabs(trace.last) + 1 >= minLength)
                listPiece(pieceOf(trace, headOf(trace, start, points, features, links, hasPolarity)), capacity, pieces,
                          cells, heads, nexts);
            if (strays == 0)
                break;
            walker = start = resume;
            here = chainEdge(points, features, walker.number);
            trace = traceFrom(here, normalAt(here, walker));
            strays = 0;
        }
    }
}
