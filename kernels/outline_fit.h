// One step of a robust fit of an outline to the edges along it, and the evidence for the result. Lanes take a direction
// each, and sums then run over the directions in order, so they come out the same for any number of lanes.
#include "outline.h"

typedef struct Evidence Evidence;

// The sine of the largest angle between an edge's normal and the outline's, 22.5 degrees.
#define MAX_TURN 0.38f
// How hard an outline is pulled towards a circle, so that a short arc cannot make it any oval it likes.
#define ROUNDNESS 0.02f

// The edge that each direction found. A weight of zero means none.
typedef struct {
    // 1, cos a, sin a, cos 2a, sin 2a and the distance: a row of the least-squares problem.
    float8 terms[MaxDirections];
    float weights[MaxDirections];
    float turns[MaxDirections];
    // The polarity, whether the direction is in view, the step's height and the number of other edges met.
    char4 facts[MaxDirections];
    // The weighted products of the terms.
    float8 sums[6];
} Samples;

// An edge of the other polarity counts only close to the outline: farther off it is the far side of a stroke.
INLINE void sampleDirection(EdgeMap map, Outline outline, int polarity, bool isStrict, float2 direction, float reach,
                            __local Samples* samples, int slot)
{
    const Probe probe = makeProbe(map.level, outline, direction, reach);
    Crossing best = {direction, 0, 0, 0};
    float bestCost = MAXFLOAT;
    char height = 0;
    const uint found = edgeBits(map, probe);
    for (uint bits = found; bits; bits &= bits - 1) {
        const int2 at = probe.at + probe.step * lowestBit(bits);
        const char4 feature = map.features[pixelIndex(map.level, at.x, at.y)];
        const Crossing crossing = measureCrossing(map, outline, feature, at);
        const bool isOther = crossing.polarity == -polarity;
        const float limit = !isOther ? reach : isStrict ? 0.0f : min(reach, 1.25f);
        const float cost = fabs(crossing.distance) + (isOther ? 1.0f : 0.0f);
        if (fabs(crossing.turn) <= MAX_TURN && fabs(crossing.distance) < limit && cost < bestCost) {
            best = crossing;
            bestCost = cost;
            height = feature.w;
        }
    }
    const bool isHit = bestCost < MAXFLOAT;
    const float share = best.distance / reach;
    samples->terms[slot] = (float8)(1.0f, best.direction, doubledAngle(best.direction), best.distance, 0.0f, 0.0f);
    samples->weights[slot] = isHit ? max(1.0f - share * share, 0.01f) : 0.0f;
    samples->turns[slot] = best.turn;
    samples->facts[slot] = (char4)(best.polarity, probe.isVisible, height, popcount(found) - isHit);
}

INLINE void sumProducts(__local Samples* samples, int count)
{
#if CPU_SHAPE
    float8 sums[6] = {0};
    for (int i = 0; i < count; ++i) {
        const float8 terms = samples->terms[i];
#pragma unroll
        for (int row = 0; row < 6; ++row)
            sums[row] += terms * (((__local const float*)&samples->terms[i])[row] * samples->weights[i]);
    }
    for (int row = 0; row < 6; ++row)
        samples->sums[row] = sums[row];
#else
    FOR_LANES (product, 6 * 5) {
        // The matrix is symmetric, but for its rounding; only the last row needs the last column.
        const int row = product / 6;
        const int column = product % 6;
        float sum = 0;
        for (int i = 0; i < count; ++i) {
            __local const float* terms = (__local const float*)&samples->terms[i];
            sum += terms[column] * (terms[row] * samples->weights[i]);
        }
        ((__local float*)&samples->sums[row])[column] = sum;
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

INLINE bool areLinked(__local const Samples* samples, int a, int b, float radius)
{
    return samples->weights[a] > 0 && samples->weights[b] > 0 && samples->facts[a].x == samples->facts[b].x &&
           fabs(samples->terms[a].s5 - samples->terms[b].s5) <= max(0.5f, 0.02f * radius);
}

static Evidence weighEvidence(__local const Samples* samples, int count, float radius, int polarity)
{
    Evidence sum = {0};
    const int last = count - 1;
    // Along a straight edge the normal falls behind the radius by the whole angle between two samples.
    const float straightTurn = -0.6f * 2.0f * (2.0f * M_PI_F / count);
    for (int i = 0; i < count; ++i) {
        const char4 facts = samples->facts[i];
        sum.visible += facts.y;
        sum.clutter += facts.w;
        if (samples->weights[i] == 0)
            continue;
        sum.covered += 1;
        sum.agreeing += facts.x != -polarity;
        sum.roughness += samples->terms[i].s5 * samples->terms[i].s5;
        sum.turn += samples->turns[i] * samples->turns[i];
        sum.contrast += 2 * facts.z;
        if (areLinked(samples, i, (i - 1) & last, radius) && areLinked(samples, i, (i + 1) & last, radius)) {
            sum.linked += 1;
            sum.straight += samples->turns[(i + 1) & last] - samples->turns[(i - 1) & last] < straightTurn;
        }
    }
    const float hits = max(sum.covered, 1.0f);
    return (Evidence){sum.covered / count,
                      sum.linked / count,
                      sum.agreeing / count,
                      sum.visible / count,
                      sum.straight / max(sum.linked, 1.0f),
                      sqrt(sum.roughness / hits) / radius,
                      sqrt(sum.turn / hits),
                      sum.contrast / hits,
                      sum.clutter / count};
}
