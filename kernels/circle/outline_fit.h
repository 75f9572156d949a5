// One step of a robust fit of an outline to the edges along it, and the evidence for the result. Sums over the
// directions are taken eight abreast in both shapes, so they come out the same.
#pragma once

#include "kernels/circle/outline.h"

typedef struct Evidence Evidence;

// How hard an outline is pulled towards a circle, so that a short arc cannot make it any oval it likes.
#define ROUNDNESS 0.02f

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
} Samples;

// An edge of the other polarity counts only close to the outline: farther off it is the far side of a stroke.
INLINE void sampleOutline(EdgeMap map, Outline outline, int polarity, bool isStrict, __global const float* directions,
                          int count, float reach, __local Samples* samples)
{
    const float otherReach = isStrict ? 0.0f : min(reach, 1.25f);
    FOR_WIDE_LANES (i, count) {
        Crossings best = {loadDirections(directions, count, i), 0, 0, 0};
        Floats bestCost = MAXFLOAT;
        Floats height = 0;
        for (Probes probes = probeOutline(map, outline, best.direction, reach); hasEdges(probes);) {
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
        }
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
INLINE float solveOutline(__local const Samples* samples, int count, Outline* outline)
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
    *outline = (Outline){outline->x + rows[1].s5, outline->y + rows[2].s5, outline->radius + rows[0].s5,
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
    // Along a straight edge the normal falls behind the radius by the whole angle between two samples.
    const float straightTurn = -0.6f * 2.0f * (2.0f * M_PI_F / count);
    ulong supported = 0;
    float8 covered = 0, linked = 0, aligned = 0, straight = 0, distances = 0, turns = 0, heights = 0;
    for (int i = 0; i < count; i += 8) {
        const int8 isCovered = eightOf(samples->weights, i) > 0;
        const int8 isLinked =
            isCovered & areLinked(samples, count, i, -1, radius) & areLinked(samples, count, i, 1, radius);
        const float8 bend = neighbours(samples->turns, count, i, 1) - neighbours(samples->turns, count, i, -1);
        const float8 turn = eightOf(samples->turns, i);
        aligned += isCovered & (turn < 0.5f * CIRCLE_MAX_TURN) & (turn > -0.5f * CIRCLE_MAX_TURN) ? 1.0f : 0.0f;
        // Only the first evidence of a fit, which has at most 64 samples, needs these.
        for (uint bits = count <= 64 ? eightBits(isCovered) : 0; bits; bits &= bits - 1)
            supported |= ((1UL << 64 / count) - 1) << (i + lowestBit(bits)) * (64 / count);
        covered += isCovered ? 1.0f : 0.0f;
        linked += isLinked ? 1.0f : 0.0f;
        straight += isLinked & (bend < straightTurn) ? 1.0f : 0.0f;
        distances += eightOf(samples->terms[TermDistance], i) * eightOf(samples->terms[TermDistance], i);
        turns += turn * turn;
        heights += eightOf(samples->heights, i);
    }
    const float hits = max(sumOf(covered), 1.0f);
    return (Evidence){.radius = radius,
                      .covered = sumOf(covered) / count,
                      .linked = sumOf(linked) / count,
                      .aligned = sumOf(aligned) / count,
                      .straight = sumOf(straight) / max(sumOf(linked), 1.0f),
                      .scatter = sqrt(sumOf(distances) / hits),
                      .turn = sqrt(sumOf(turns) / hits),
                      .contrast = sumOf(heights) / hits,
                      .supportedLow = (uint)supported,
                      .supportedHigh = (uint)(supported >> 32)};
}
