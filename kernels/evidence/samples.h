// One step of the robust fit of circles, ellipses and arcs: the edge nearest to each place becomes a row of a
// least-squares problem, with Tukey's weight. Sums over the places are taken eight abreast in both variants, so they
// come out the same.
#pragma once

#include "kernels/common/least_squares.h"
#include "kernels/evidence/crossings.h"

typedef struct CurveEvidence CurveEvidence;

// An edge at the very tolerance still counts as found.
#define MIN_WEIGHT 0.01f

enum { MaxSamples = 256, Distances = Unknowns };

typedef struct {
    Conic conic;
    Sector sweep;
    int count;
    // 0 takes either alike.
    int polarity;
    // Whether edges of the other polarity never count.
    bool isStrict;
    // How far off its own edges may lie, and how far to look for others.
    float tolerance;
    float survey;
    // The variance of the smoothing along an edge.
    float spread;
} ConicSearch;

// The edge that each place found. A weight of zero means none.
typedef struct {
    float8 sums[Unknowns];
    // A place's terms are a row of the least-squares problem; the last is the edge's distance outwards.
    float terms[Unknowns + 1][MaxSamples];
    float weights[MaxSamples];
    // The sine of the angle from the conic's normal to the edge's.
    float turns[MaxSamples];
    // Of the step; negative where the inside is brighter.
    float heights[MaxSamples];
    // From the edge outwards to the far side of a stroke, or 0.
    float widths[MaxSamples];
    // The other edges, for each pixel of area.
    float others[MaxSamples];
    // Of the outline that the place stands for; 0 outside the picture.
    float lengths[MaxSamples];
} ConicSamples;

// The terms of an arc are those of a circle, taken from the middle of its sweep, which keeps a flat one well
// conditioned.
INLINE void storeTerms(ConicSearch search, bool isArc, Vectors phase, int i, __local ConicSamples* samples)
{
    if (isArc) {
        const float2 middle = search.sweep.middle;
        const Vectors chord = {phase.x - middle.x, phase.y - middle.y};
        STORE(samples->terms[0] + i, middle.x * phase.y - middle.y * phase.x);
        STORE(samples->terms[1] + i, 0.5f * (chord.x * chord.x + chord.y * chord.y));
        STORE(samples->terms[2] + i, (Floats)(1.0f));
        return;
    }
    const Vectors normal = stretched(search.conic, -1, phase);
    const Floats perNormal = 1.0f / normsOf(normal);
    STORE(samples->terms[0] + i, normal.x * perNormal);
    STORE(samples->terms[1] + i, normal.y * perNormal);
    STORE(samples->terms[2] + i, (normal.x * phase.x + normal.y * phase.y) * perNormal);
    STORE(samples->terms[3] + i, (normal.x * phase.x - normal.y * phase.y) * perNormal);
    STORE(samples->terms[4] + i, (normal.x * phase.y + normal.y * phase.x) * perNormal);
}

INLINE void sampleConic(EdgeMap map, ConicSearch search, bool isArc, __local ConicSamples* samples)
{
    // Farther off, an edge of the other polarity is the far side of a stroke.
    const float otherTolerance = search.isStrict ? 0.0f : min(search.tolerance, TOLERANCE);
    const float survey = max(search.tolerance, search.survey);
    FOR_WIDE_LANES (i, search.count) {
        Vectors phase = phasesOf(search.sweep, search.count, i);
        ConicProbes place = probeConic(map, search.conic, phase, survey);
        const Ints edgeCount = bitCounts(place.probes.bits);
        Floats minCost = MAXFLOAT, distance = 0, turn = 0, height = 0, farSide = MAXFLOAT, farHeight = 0;
        while (hasEdges(place.probes)) {
            const EdgePixels edges = nextEdges(map, &place.probes);
            Crossings found = crossingsOf(map, search.conic, edges);
            // Smoothing draws a curved edge inwards.
            found.distance += 0.5f * search.spread * found.curvature;
            const Floats apart = magnitudes(found.distance);
            const Ints isOther = found.polarity * search.polarity < 0;
            const Floats cost = apart + (isOther ? 1.0f : 0.0f);
            const Ints isBetter = edges.isFound & (magnitudes(found.turn) <= MAX_TURN) &
                                  (apart < (isOther ? otherTolerance : search.tolerance)) & (cost < minCost);
            phase.x = isBetter ? found.phase.x : phase.x;
            phase.y = isBetter ? found.phase.y : phase.y;
            distance = isBetter ? found.distance : distance;
            turn = isBetter ? found.turn : turn;
            height = isBetter ? (found.polarity < 0 ? -edges.height : edges.height) : height;
            minCost = isBetter ? cost : minCost;
            const Ints isFarSide = edges.isFound & isOther & (magnitudes(found.turn) <= CLOSE_TURN) & (apart > 1.0f) &
                                   (apart < magnitudes(farSide));
            farSide = isFarSide ? found.distance : farSide;
            farHeight = isFarSide ? edges.height : farHeight;
        }

        const Ints isFound = minCost < MAXFLOAT;
        const Floats share = distance * (1.0f / search.tolerance);
        const Floats closeness = 1.0f - share * share;
        const Ints isStroke =
            isFound & (magnitudes(farSide) <= survey) & (farHeight >= MIN_FAR_CONTRAST * magnitudes(height));
        storeTerms(search, isArc, phase, i, samples);
        STORE(samples->terms[Distances] + i, distance);
        STORE(samples->weights + i, isFound ? GREATER(closeness * closeness, MIN_WEIGHT) : 0.0f);
        STORE(samples->turns + i, turn);
        STORE(samples->heights + i, height);
        STORE(samples->widths + i, isStroke ? farSide - distance : 0.0f);
        STORE(samples->others + i, toFloats(isFound ? edgeCount - 1 : edgeCount) / (2.0f * place.span));
        STORE(samples->lengths + i, place.speed * (2.0f * search.sweep.halfSweep / search.count));
    }
}

INLINE float8 eightAt(__local const float* values, int first)
{
    return vload8(0, values + first);
}

INLINE float hitCount(__local const ConicSamples* samples, int count)
{
    float8 hits = 0;
    for (int i = 0; i < count; i += 8)
        hits += eightAt(samples->weights, i) > 0 ? 1.0f : 0.0f;
    return sumOf(hits);
}

INLINE float8 termProducts(__local const ConicSamples* samples, int row, int column, int first)
{
    return eightAt(samples->terms[row], first) * eightAt(samples->weights, first) *
           eightAt(samples->terms[column], first);
}

// The matrix is symmetric, but for its last column.
INLINE void setSum(__local ConicSamples* samples, int row, int column, float8 parts)
{
    const float sum = sumOf(parts);
    ((__local float*)&samples->sums[row])[column] = sum;
    if (column < Distances)
        ((__local float*)&samples->sums[column])[row] = sum;
}

// Fills the rows and columns of `sums` for so many unknowns, and the column of the distances.
INLINE void sumTerms(__local ConicSamples* samples, int count, int unknowns)
{
#if CPU_VARIANT
#pragma unroll
    for (int row = 0; row < unknowns; ++row) {
        float8 sums[Unknowns + 1] = {0};
        for (int i = 0; i < count; i += 8) {
#pragma unroll
            for (int column = row; column <= unknowns; ++column)
                sums[column] += termProducts(samples, row, column < unknowns ? column : Distances, i);
        }
#pragma unroll
        for (int column = row; column <= unknowns; ++column)
            setSum(samples, row, column < unknowns ? column : Distances, sums[column]);
    }
#else
    FOR_LANES (product, unknowns * (unknowns + 1)) {
        const int row = product / (unknowns + 1);
        const int column = product % (unknowns + 1) < unknowns ? product % (unknowns + 1) : Distances;
        if (column < row)
            continue;
        float8 sum = 0;
        for (int i = 0; i < count; i += 8)
            sum += termProducts(samples, row, column, i);
        setSum(samples, row, column, sum);
    }
#endif
}

// Of the places that still have a weight.
INLINE CurveEvidence weighCurve(__local const ConicSamples* samples, ConicSearch search, int level)
{
    float8 hits = 0, visible = 0, supported = 0, others = 0, distances = 0, turns = 0, heights = 0;
    for (int i = 0; i < search.count; i += 8) {
        const float8 isHit = eightAt(samples->weights, i) > 0 ? 1.0f : 0.0f;
        const float8 length = eightAt(samples->lengths, i);
        const float8 distance = eightAt(samples->terms[Distances], i);
        hits += isHit;
        visible += length;
        supported += eightAt(samples->weights, i) * length;
        others += eightAt(samples->others, i) * length;
        distances += isHit * distance * distance;
        turns += isHit * eightAt(samples->turns, i) * eightAt(samples->turns, i);
        heights += isHit * fabs(eightAt(samples->heights, i));
    }
    // A section takes the place at its middle.
    ulong sections = 0;
    const int placesEach = max(search.count / 64, 1);
    const int sectionsEach = max(64 / search.count, 1);
    for (int i = 0; i < 64; i += sectionsEach)
        sections |=
            samples->weights[i / sectionsEach * placesEach + placesEach / 2] > 0 ? ((1UL << sectionsEach) - 1) << i : 0;
    const float perHit = 1.0f / max(sumOf(hits), 1.0f);
    return (CurveEvidence){level,
                           sumOf(visible),
                           sumOf(supported),
                           search.tolerance,
                           sumOf(others) / max(sumOf(visible), 1.0f),
                           sqrt(sumOf(distances) * perHit),
                           sumOf(turns) * perHit,
                           sumOf(heights) * perHit,
                           0,
                           (uint)sections,
                           (uint)(sections >> 32)};
}

typedef struct {
    // Of the places with an edge, those that have it beside them.
    float share;
    // Outwards from those edges.
    float width;
} FarSide;

// On the side where more of it shows. None if it is farther off than `maxWidth`.
INLINE FarSide farSideOf(__local const ConicSamples* samples, int count, float maxWidth)
{
    float8 outside = 0, inside = 0, outsideWidths = 0, insideWidths = 0;
    for (int i = 0; i < count; i += 8) {
        const float8 width = eightAt(samples->weights, i) > 0 ? eightAt(samples->widths, i) : 0.0f;
        outside += width > 0 ? 1.0f : 0.0f;
        inside += width < 0 ? 1.0f : 0.0f;
        outsideWidths += GREATER(width, 0.0f);
        insideWidths += LESSER(width, 0.0f);
    }
    const bool isOutside = sumOf(outside) > sumOf(inside);
    const float pairs = sumOf(isOutside ? outside : inside);
    const float width = sumOf(isOutside ? outsideWidths : insideWidths) / max(pairs, 1.0f);
    return (FarSide){fabs(width) <= maxWidth ? pairs / max(hitCount(samples, count), 1.0f) : 0, width};
}

// What turns the variance of a solution, for samples of variance 1, into the true one. Smoothing makes neighbouring
// samples err together, over 2 sqrt(pi spread) pixels.
INLINE float noiseVariance(CurveEvidence evidence, float hits, float spread, float unknowns)
{
    const float together = max(1.0f, 2.0f * sqrt(M_PI_F * spread) * hits / max(evidence.supported, 1.0f));
    const float independent = hits / together;
    return evidence.residual * evidence.residual * together * independent / max(independent - unknowns, 1.0f);
}
