// One step of a robust fit of an outline to the edges along it, and the evidence for the result. Sums over the
// directions are taken eight abreast in both shapes, so they come out the same.
#pragma once

#include "kernels/circle/outline.h"

// How an outline agrees with the edges of one level. Shares are of the whole outline.
typedef struct {
    float covered;
    // Covered as part of an unbroken arc.
    float linked;
    // The root mean square distance, in the level's pixels.
    float scatter;
    // The mean height of the edge's step, in grey levels.
    float contrast;
    // Of the stroke whose middle it mostly follows, or 0.
    float strokeWidth;
    // That of most of its edges, or 0 if they differ.
    int polarity;
    // Bit i is for the i-th of 64 directions, from +x towards +y.
    ulong sections;
} Evidence;

// How hard an outline is pulled towards a circle, so that a short arc cannot make it any oval it likes.
#define ROUNDNESS 0.02f
#define MAX_PAIR_WIDTH 4.75f

enum { TermOne, TermCos, TermSin, TermCos2, TermSin2, TermDistance, TermCount };

// The edge that each direction found. A weight of zero means none.
typedef struct {
    // The weighted products of the terms.
    float8 sums[TermDistance];
    // A direction's terms are a row of the least-squares problem.
    float terms[TermCount][MaxDirections];
    float weights[MaxDirections];
    float turns[MaxDirections];
    float polarities[MaxDirections];
    float heights[MaxDirections];
    // Of the stroke whose middle was taken, or 0.
    float widths[MaxDirections];
} Samples;

// An edge of the other polarity counts only close to the outline: farther off it is the far side of a stroke.
// With `pairs`, where the outline runs between two opposite edges, it is their middle that counts.
INLINE void sampleOutline(EdgeMap map, Conic outline, int polarity, bool isStrict, bool pairs,
                          __global const float* directions, int count, float reach, __local Samples* samples)
{
    const float otherReach = isStrict ? 0.0f : min(reach, 1.25f);
    FOR_WIDE_LANES (i, count) {
        Crossings best = {loadDirections(directions, count, i), 0, 0, 0};
        Floats bestCost = MAXFLOAT;
        Floats height = 0;
        // The nearest edges that are brighter outside and inside.
        Floats rising = MAXFLOAT, falling = MAXFLOAT;
        const float span = pairs ? max(reach, 0.5f * SurveyReach) : reach;
        for (Probes probes = probeOutline(map, outline, best.direction, span); hasEdges(probes);) {
            const EdgePixels edges = nextEdges(map, &probes);
            const Crossings found = measureCrossings(map, outline, edges);
            const Ints isOther = found.polarity == -polarity;
            const Floats cost = magnitudes(found.distance) + (isOther ? 1.0f : 0.0f);
            const Ints isBetter = edges.isFound & (magnitudes(found.turn) <= CIRCLE_MAX_TURN) &
                                  (magnitudes(found.distance) < (isOther ? otherReach : reach)) & (cost < bestCost);
            best.direction.x = isBetter ? found.direction.x : best.direction.x;
            best.direction.y = isBetter ? found.direction.y : best.direction.y;
            best.distance = isBetter ? found.distance : best.distance;
            best.turn = isBetter ? found.turn : best.turn;
            best.polarity = isBetter ? found.polarity : best.polarity;
            height = isBetter ? edges.height : height;
            bestCost = isBetter ? cost : bestCost;
            if (!pairs)
                continue;
            const Ints isAlong = edges.isFound & (magnitudes(found.turn) <= CIRCLE_MAX_TURN);
            const Ints isRising = isAlong & (found.polarity > 0) & (magnitudes(found.distance) < magnitudes(rising));
            const Ints isFalling = isAlong & (found.polarity < 0) & (magnitudes(found.distance) < magnitudes(falling));
            rising = isRising ? found.distance : rising;
            falling = isFalling ? found.distance : falling;
        }
        const Floats width = magnitudes(0.5f * rising - 0.5f * falling) * 2.0f;
        const Floats middle = 0.5f * rising + 0.5f * falling;
        const Ints isPaired = (width < MAX_PAIR_WIDTH) & (magnitudes(middle) < LESSER(0.4f * width, reach));
        best.distance = isPaired ? middle : best.distance;
        best.polarity = isPaired ? 0 : best.polarity;
        bestCost = isPaired ? 0.0f : bestCost;
        STORE(samples->widths + i, isPaired ? width : 0.0f);
        const Floats share = best.distance * (1.0f / reach);
        const Directions doubled = doubledAngles(best.direction);
        STORE(samples->terms[TermOne] + i, (Floats)(1.0f));
        STORE(samples->terms[TermCos] + i, best.direction.x);
        STORE(samples->terms[TermSin] + i, best.direction.y);
        STORE(samples->terms[TermCos2] + i, doubled.x);
        STORE(samples->terms[TermSin2] + i, doubled.y);
        STORE(samples->terms[TermDistance] + i, best.distance);
        STORE(samples->weights + i, bestCost < MAXFLOAT ? GREATER(1.0f - share * share, 0.01f) : 0.0f);
        STORE(samples->turns + i, best.turn);
        STORE(samples->polarities + i, toFloats(best.polarity));
        STORE(samples->heights + i, height);
    }
}

INLINE float8 eightOf(__local const float* values, int first)
{
    return *(__local const float8*)(values + first);
}

INLINE float8 weightedProducts(__local const Samples* samples, int row, int column, int first)
{
    return eightOf(samples->terms[row], first) * eightOf(samples->weights, first) *
           eightOf(samples->terms[column], first);
}

// The matrix is symmetric, but for its last column.
INLINE void setProduct(__local Samples* samples, int row, int column, float8 parts)
{
    const float sum = sumOf(parts);
    ((__local float*)&samples->sums[row])[column] = sum;
    if (column < TermDistance)
        ((__local float*)&samples->sums[column])[row] = sum;
}

INLINE void sumProducts(__local Samples* samples, int count)
{
#if CPU_SHAPE
#pragma unroll
    for (int row = 0; row < TermDistance; ++row) {
        float8 sums[TermCount] = {0};
        for (int i = 0; i < count; i += 8) {
#pragma unroll
            for (int column = row; column < TermCount; ++column)
                sums[column] += weightedProducts(samples, row, column, i);
        }
#pragma unroll
        for (int column = row; column < TermCount; ++column)
            setProduct(samples, row, column, sums[column]);
    }
#else
    FOR_LANES (product, TermDistance * TermCount) {
        const int row = product / TermCount;
        const int column = product % TermCount;
        if (column < row)
            continue;
        float8 sum = 0;
        for (int i = 0; i < count; i += 8)
            sum += weightedProducts(samples, row, column, i);
        setProduct(samples, row, column, sum);
    }
#endif
}

// Moves the outline to the least-squares fit. Returns the radius's variance for samples of variance 1, or 0 if the
// samples do not pin the outline down.
INLINE float solveOutline(__local const Samples* samples, int count, Conic* outline)
{
    float8 rows[5];
#pragma unroll
    for (int row = 0; row < 5; ++row)
        rows[row] = (float8)(samples->sums[row].lo, samples->sums[row].s45, row == 0 ? 1.0f : 0.0f, 0.0f);
    const float pull = ROUNDNESS * count;
    rows[3].s3 += pull;
    rows[3].s5 -= pull * outline->ovalX;
    rows[4].s4 += pull;
    rows[4].s5 -= pull * outline->ovalY;

#define ELIMINATE(pivot, column)                                                                                       \
    if (rows[pivot].column < 0.01f)                                                                                    \
        return 0;                                                                                                      \
    rows[pivot] *= 1.0f / rows[pivot].column;                                                                          \
    _Pragma("unroll") for (int row = 0; row < 5; ++row) if (row != pivot) rows[row] -= rows[pivot] * rows[row].column;
    ELIMINATE(0, s0)
    ELIMINATE(1, s1)
    ELIMINATE(2, s2)
    ELIMINATE(3, s3)
    ELIMINATE(4, s4)
    *outline = (Conic){outline->x + rows[1].s5, outline->y + rows[2].s5, outline->radius + rows[0].s5,
                       outline->ovalX + rows[3].s5, outline->ovalY + rows[4].s5};
    return rows[0].s6;
}

// The eight values before, or after, those from `first`, round the outline.
INLINE float8 neighbours(__local const float* values, int count, int first, int side)
{
    const float8 own = eightOf(values, first);
    return side < 0 ? (float8)(values[(first - 1) & (count - 1)], own.s012, own.s3456)
                    : (float8)(own.s1234, own.s567, values[(first + 8) & (count - 1)]);
}

INLINE int8 areLinked(__local const Samples* samples, int count, int first, int side, float radius)
{
    __local const float* distances = samples->terms[TermDistance];
    const float8 jump = eightOf(distances, first) - neighbours(distances, count, first, side);
    const float most = max(0.5f, 0.02f * radius);
    return (neighbours(samples->weights, count, first, side) > 0) & (jump <= most) & (jump >= -most) &
           (neighbours(samples->polarities, count, first, side) == eightOf(samples->polarities, first));
}

INLINE Evidence weighEvidence(__local const Samples* samples, int count, float radius)
{
    ulong sections = 0;
    float8 covered = 0, linked = 0, distances = 0, heights = 0, paired = 0, widths = 0, polarities = 0;
    for (int i = 0; i < count; i += 8) {
        const int8 isCovered = eightOf(samples->weights, i) > 0;
        const int8 isLinked =
            isCovered & areLinked(samples, count, i, -1, radius) & areLinked(samples, count, i, 1, radius);
        // Only the evidence that gives the score, which has at most 64 samples, needs these.
        for (uint bits = count <= 64 ? eightBits(isCovered) : 0; bits; bits &= bits - 1)
            sections |= ((1UL << 64 / count) - 1) << (i + lowestBit(bits)) * (64 / count);
        covered += isCovered ? 1.0f : 0.0f;
        linked += isLinked ? 1.0f : 0.0f;
        distances += eightOf(samples->terms[TermDistance], i) * eightOf(samples->terms[TermDistance], i);
        heights += eightOf(samples->heights, i);
        paired += eightOf(samples->widths, i) > 0 ? 1.0f : 0.0f;
        widths += eightOf(samples->widths, i);
        polarities += isCovered ? eightOf(samples->polarities, i) : 0.0f;
    }
    const float hits = max(sumOf(covered), 1.0f);
    return (Evidence){sumOf(covered) / count,
                      sumOf(linked) / count,
                      sqrt(sumOf(distances) / hits),
                      sumOf(heights) / hits,
                      2.0f * sumOf(paired) > hits ? sumOf(widths) / sumOf(paired) : 0,
                      nearest(0.75f * sumOf(polarities) / hits),
                      sections};
}
