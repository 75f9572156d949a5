// Looking for edge pixels along a conic, or a part of one: a CPU at eight places at once, a GPU at one for each lane.
// Sums over the places are taken eight abreast in both shapes, so they come out the same.
#include "kernels/common/least_squares.h"
#include "kernels/common/probes.h"
#include "kernels/evidence/fit_list.h"

typedef struct CurveEvidence CurveEvidence;

enum { MaxSamples = 256, Distances = Unknowns };

// The surroundings are surveyed at least this far either side.
#define SURVEY_REACH 5.0f
// Blur makes any blob round. A curve that full-size edges do not show needs this radius on the level that does.
#define COARSE_RADIUS 16.0f
// An edge is one side of a stroke if the other runs beside this share of it.
#define STROKE_OVERLAP 0.7f

// The part of the unit circle within `halfSweep` radians of the unit vector `middle`.
typedef struct {
    float2 middle;
    float halfSweep;
} Sweep;

typedef struct {
    Conic conic;
    Sweep sweep;
    int count;
    int polarity;
    // How far off its own edges may lie, and how far to look for others.
    float reach;
    float survey;
    // The variance of the smoothing along an edge.
    float spread;
} Search;

// The edge that each place found. A weight of zero means none.
typedef struct {
    float8 sums[Unknowns];
    // A place's terms are a row of the least-squares problem; the last is the edge's distance outwards.
    float terms[Unknowns + 1][MaxSamples];
    float weights[MaxSamples];
    // The sine of the angle from the conic's normal to the edge's.
    float turns[MaxSamples];
    float heights[MaxSamples];
    // The distance of the nearest edge that faces the other way, or 0.
    float opposites[MaxSamples];
    float others[MaxSamples];
    // Of the outline that the place stands for; 0 outside the picture.
    float lengths[MaxSamples];
} ConicSamples;

typedef struct {
    Floats x;
    Floats y;
} Vectors;

// The cosine and the sine of up to half a turn. The drivers' own differ in their last digits.
#define UNIT_VECTOR(Type, angle, x, y)                                                                                 \
    do {                                                                                                               \
        const Type quarter = 0.25f * (angle);                                                                          \
        const Type square = quarter * quarter;                                                                         \
        const Type rise = quarter * (1.0f - square * (1.0f / 6 - square * (1.0f / 120 - square * (1.0f / 5040))));     \
        const Type halfCosine = 1.0f - 2.0f * rise * rise;                                                             \
        const Type halfSine = 2.0f * rise * sqrt(1.0f - rise * rise);                                                  \
        x = 1.0f - 2.0f * halfSine * halfSine;                                                                         \
        y = 2.0f * halfSine * halfCosine;                                                                              \
    } while (0)

INLINE float2 turned(float2 direction, float angle)
{
    float cosine, sine;
    UNIT_VECTOR(float, angle, cosine, sine);
    return cosine * direction + sine * perpendicular(direction);
}

// The conic's matrix times the vectors; with `sign` -1, its adjugate.
INLINE Vectors stretched(Conic conic, float sign, Vectors v)
{
    return (Vectors){(conic.radius + sign * conic.ovalX) * v.x + sign * conic.ovalY * v.y,
                     (conic.radius - sign * conic.ovalX) * v.y + sign * conic.ovalY * v.x};
}

INLINE Floats normsOf(Vectors v)
{
    return sqrt(GREATER(v.x * v.x + v.y * v.y, 1e-6f));
}

// A power of two that gives a place for every pixel or two of outline, up to `most`.
INLINE int sampleCount(float length, int most)
{
    return min(length < 64.0f ? 32 : length < 128.0f ? 64 : length < 256.0f ? 128 : MaxSamples, most);
}

// Takes the edge nearest to each place. One of the other polarity counts only close by: farther off it is the far side
// of a stroke. The terms of a circle are taken from the middle of its sweep, which keeps a flat arc well conditioned.
INLINE void sampleConic(EdgeMap map, Search search, bool isCircle, __local ConicSamples* samples)
{
    const Conic conic = search.conic;
    const float2 middle = search.sweep.middle;
    const float area = conic.radius * conic.radius - (conic.ovalX * conic.ovalX + conic.ovalY * conic.ovalY);
    const float step = 2.0f * search.sweep.halfSweep / search.count;
    const float otherReach = min(search.reach, 1.0f);
    const float survey = max(search.reach, search.survey);
    const int opposite = map.hasPolarity ? -search.polarity : 0;
    FOR_WIDE_LANES (i, search.count) {
        Floats cosine, sine;
        UNIT_VECTOR(Floats, (toFloats(i + WIDE_NUMBERS) + 0.5f) * step - search.sweep.halfSweep, cosine, sine);
        const Vectors phase = {cosine * middle.x - sine * middle.y, cosine * middle.y + sine * middle.x};
        const Vectors offset = stretched(conic, 1, phase);
        const Vectors across = stretched(conic, -1, phase);
        const Floats speed = normsOf(across);
        const Floats x = conic.x + offset.x;
        const Floats y = conic.y + offset.y;
        const Ints isVisible = (x > 0.5f) & (y > 0.5f) & (x < map.level.width - 1.5f) & (y < map.level.height - 1.5f);
        const Ints isInRow = magnitudes(across.x) >= magnitudes(across.y);
        const Floats span = survey * (2.0f - magnitudes(isInRow ? across.x : across.y) / speed) + 0.4f;
        Probes probes = makeProbes(map, isInRow, isVisible ? nearestInts(isInRow ? y : x) : -1,
                                   isVisible ? (isInRow ? x : y) : 0.0f, span);
        const Ints edgeCount = bitCounts(probes.bits);

        Vectors bestPhase = phase;
        Floats bestCost = MAXFLOAT, bestDistance = 0, bestTurn = 0, bestHeight = 0, farSide = MAXFLOAT;
        while (hasEdges(probes)) {
            const EdgePixels edges = nextEdges(map, &probes);
            // The distance is from the tangent where the ray from the centre meets the conic.
            const Vectors ray = stretched(conic, -1, (Vectors){edges.x - conic.x, edges.y - conic.y});
            const Floats rayLength = normsOf(ray);
            const Floats perRay = 1.0f / rayLength;
            const Vectors own = {ray.x * perRay, ray.y * perRay};
            const Vectors normal = stretched(conic, -1, own);
            const Floats perNormal = 1.0f / normsOf(normal);
            // Smoothing has drawn the edge inwards, by half its variance times the curvature.
            const Floats bias = LESSER(0.5f * search.spread * area * perNormal * perNormal * perNormal, 0.6f);
            const Floats distance = (rayLength - area) * perNormal + bias;
            const Ints facesIn = normal.x * edges.normalX + normal.y * edges.normalY < 0;
            const Floats turn = (normal.x * edges.normalY - normal.y * edges.normalX) * perNormal;
            const Ints isAligned = edges.isFound & (magnitudes(turn) <= CURVE_MAX_TURN);
            const Ints isOpposite = (facesIn ? -1 : 1) == opposite;
            const Floats cost = magnitudes(distance) + (isOpposite ? 1.0f : 0.0f);
            const Ints isBetter =
                isAligned & (magnitudes(distance) < (isOpposite ? otherReach : search.reach)) & (cost < bestCost);
            bestPhase.x = isBetter ? own.x : bestPhase.x;
            bestPhase.y = isBetter ? own.y : bestPhase.y;
            bestDistance = isBetter ? distance : bestDistance;
            bestTurn = isBetter ? (facesIn ? -turn : turn) : bestTurn;
            bestHeight = isBetter ? edges.height : bestHeight;
            bestCost = isBetter ? cost : bestCost;
            const Ints isFarSide = isAligned & isOpposite & (magnitudes(distance) >= otherReach);
            farSide = isFarSide & (magnitudes(distance) < magnitudes(farSide)) ? distance : farSide;
        }

        if (isCircle) {
            STORE(samples->terms[0] + i, middle.x * bestPhase.y - middle.y * bestPhase.x);
            const Vectors chord = {bestPhase.x - middle.x, bestPhase.y - middle.y};
            STORE(samples->terms[1] + i, 0.5f * (chord.x * chord.x + chord.y * chord.y));
            STORE(samples->terms[2] + i, (Floats)(1.0f));
        } else {
            const Vectors normal = stretched(conic, -1, bestPhase);
            const Floats perNormal = 1.0f / normsOf(normal);
            STORE(samples->terms[0] + i, normal.x * perNormal);
            STORE(samples->terms[1] + i, normal.y * perNormal);
            STORE(samples->terms[2] + i, (normal.x * bestPhase.x + normal.y * bestPhase.y) * perNormal);
            STORE(samples->terms[3] + i, (normal.x * bestPhase.x - normal.y * bestPhase.y) * perNormal);
            STORE(samples->terms[4] + i, (normal.x * bestPhase.y + normal.y * bestPhase.x) * perNormal);
        }
        const Ints isFound = bestCost < MAXFLOAT;
        const Floats share = bestDistance * (1.0f / search.reach);
        const Floats closeness = 1.0f - share * share;
        STORE(samples->terms[Distances] + i, bestDistance);
        STORE(samples->weights + i, isFound ? GREATER(closeness * closeness, 0.01f) : 0.0f);
        STORE(samples->turns + i, bestTurn);
        STORE(samples->heights + i, bestHeight);
        STORE(samples->opposites + i, isFound & (magnitudes(farSide) <= survey) ? farSide : 0.0f);
        STORE(samples->others + i, toFloats(isFound ? edgeCount - 1 : edgeCount) / (2.0f * span));
        STORE(samples->lengths + i, isVisible ? speed * step : 0.0f);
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
#if CPU_SHAPE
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
INLINE CurveEvidence weighCurve(__local const ConicSamples* samples, Search search, int level)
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
        heights += isHit * eightAt(samples->heights, i);
    }
    uint2 sections = 0;
    for (int i = 0; i < 32; ++i) {
        sections.x |= (uint)(samples->weights[(2 * i + 1) * search.count >> 7] > 0) << i;
        sections.y |= (uint)(samples->weights[(2 * i + 65) * search.count >> 7] > 0) << i;
    }
    const float perHit = 1.0f / max(sumOf(hits), 1.0f);
    return (CurveEvidence){level,
                           sumOf(visible),
                           sumOf(supported),
                           search.reach,
                           sumOf(others) / max(sumOf(visible), 1.0f),
                           sqrt(sumOf(distances) * perHit),
                           sumOf(turns) * perHit,
                           sumOf(heights) * perHit,
                           0,
                           as_int(sections.x),
                           as_int(sections.y)};
}

// `conic` is in full-size pixels, and the level is -1 if none showed it.
INLINE bool isShown(CurveEvidence evidence, Conic conic)
{
    return evidence.level == 0 || (evidence.level > 0 && conic.radius >= COARSE_RADIUS * (1 << evidence.level));
}

// If the edges are one side of a stroke up to `widest` across, moves them to its middle, and gives its width.
INLINE float centreOnStroke(__local ConicSamples* samples, int count, float widest)
{
    float8 outside = 0, inside = 0, outsideWidths = 0, insideWidths = 0;
    for (int i = 0; i < count; i += 8) {
        const float8 width = eightAt(samples->opposites, i) - eightAt(samples->terms[Distances], i);
        const int8 isPaired = (eightAt(samples->weights, i) > 0) & (eightAt(samples->opposites, i) != 0);
        outside += isPaired & (width > 0) ? 1.0f : 0.0f;
        inside += isPaired & (width < 0) ? 1.0f : 0.0f;
        outsideWidths += isPaired & (width > 0) ? width : 0.0f;
        insideWidths += isPaired & (width < 0) ? width : 0.0f;
    }
    const bool isOutside = sumOf(outside) > sumOf(inside);
    const float pairs = sumOf(isOutside ? outside : inside);
    const float width = sumOf(isOutside ? outsideWidths : insideWidths) / max(pairs, 1.0f);
    const bool isStroke = pairs > STROKE_OVERLAP * hitCount(samples, count) && fabs(width) <= widest;
    TEAM_SYNC();
    FOR_LANES (i, isStroke ? count : 0) {
        const float own = samples->opposites[i] - samples->terms[Distances][i];
        const bool isPaired = samples->opposites[i] != 0 && fabs(own - width) < 1.0f;
        samples->terms[Distances][i] += 0.5f * (isPaired ? own : width);
    }
    TEAM_SYNC();
    return isStroke ? fabs(width) : 0;
}

// What turns the variance of a solution, for samples of variance 1, into the true one. Smoothing makes neighbouring
// samples err together, over 2 sqrt(pi spread) pixels.
INLINE float noiseVariance(CurveEvidence evidence, float hits, float spread, float unknowns)
{
    const float together = max(1.0f, 3.545f * sqrt(spread) * hits / max(evidence.supported, 1.0f));
    const float independent = hits / together;
    return evidence.residual * evidence.residual * together * independent / max(independent - unknowns, 1.0f);
}
