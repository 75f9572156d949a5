// Samples the edges along a line and gathers them into intervals, which start and end wherever the edges do. One lane
// sums each interval, so the result is the same for any number of lanes.
#pragma once

#include "kernels/line/shared.h"
#include "kernels/line/straight_edge.h"

#define MAX_SAMPLES 2048
#define MAX_INTERVALS 128
// An interval bridges gaps up to this long, as between dots or dashes, and needs as many pixels of edge.
#define LONGEST_GAP 10
// Noise and rounded ends make a straight interval seem to bulge by up to this many pixels.
#define BULGE_ERROR 0.45f
// A sample holds a distance in these fixed-point units.
#define DISTANCE_UNITS 1024.0f

typedef struct {
    float2 normal;
    float slope;
    // The line crosses the middle of the picture's major axis here.
    float middle;
} Line;

typedef struct {
    // How far from the line an edge of its own and of the other polarity may lie.
    float tolerance;
    float otherTolerance;
    // Steps along the major axis from one sample to the next.
    int stride;
    bool isFine;
    // Bit i says whether to take samples 32 i to 32 i + 31.
    ulong wanted;
} Pass;

// For least squares, where t is the position along the major axis and e the distance along the minor one.
typedef struct {
    float weight;
    float t;
    float e;
    float tt;
    float te;
} Moments;

typedef struct {
    int first;
    int last;
    // The samples with an edge, or 0 if the interval does not count, and those of them with the line's polarity.
    int hits;
    int agreeing;
    int runs;
    Moments moments;
} Interval;

typedef struct {
    // From the top: the distance in 30 bits, whether the polarity agrees, and whether there is an edge.
    int8 samples[MAX_SAMPLES / 8];
    uint hits[MAX_SAMPLES / 32];
    Interval intervals[MAX_INTERVALS];
    int count;
} Sweep;

INLINE EdgeHits edgesBeside(Axes axes, Line line, Ints major, Floats aside, Pass pass)
{
    const Floats minor = line.middle + line.slope * (toFloats(major) - 0.5f * majorSize(axes)) + aside;
    return findEdges(axes, major, minor, line.normal, pass.tolerance, pass.otherTolerance);
}

// Samples wander within their stride by the golden ratio, so that they cannot keep step with a row of dots.
#define STEP_OF(sample, stride) ((sample) * (stride) + (((sample) * 633 & 1023) * (stride) >> 10))

INLINE void takeSamples(Axes axes, Line line, Pass pass, int count, __local Sweep* sweep)
{
    FOR_WIDE_LANES (i, count) {
        if (!(pass.wanted >> i / 32 & 1)) {
            STORE((__local int*)sweep->samples + i, (Ints)(0));
            continue;
        }
        const EdgeHits hits = edgesBeside(axes, line, STEP_OF(i + WIDE_NUMBERS, pass.stride), 0.0f, pass);
        const Ints packed = nearestInts(hits.distance * DISTANCE_UNITS) << 2 | (hits.side > 0 ? 3 : 1);
        STORE((__local int*)sweep->samples + i, hits.side != 0 ? packed : 0);
        const uint bits = conditionBits(hits.side != 0);
        if (bits)
            TEAM_OR(&sweep->hits[i / 32], bits << i % 32);
    }
}

INLINE void listIntervals(Pass pass, int words, __local Sweep* sweep)
{
    // Sparse samples miss some dots.
    const int gap = (LONGEST_GAP + pass.stride - 1) / pass.stride + (pass.stride > 1 ? 1 : 0);
    int count = 0;
    int first = 0;
    int last = -MAX_SAMPLES;
    int hits = 0;
    int runs = 0;
    for (int word = 0; word <= words; ++word) {
        // A last hit, far away, closes the last interval.
        for (uint bits = word < words ? sweep->hits[word] : 1U << 31; bits;) {
            // Adding the lowest bit clears an unbroken run of them.
            const uint beyond = bits + (bits & -bits);
            const int start = word * 32 + lowestBit(bits);
            if (start - last > gap + 1) {
                if (hits > 1 && hits * pass.stride >= LONGEST_GAP && count < MAX_INTERVALS) {
                    sweep->intervals[count].runs = runs;
                    sweep->intervals[count].first = first;
                    sweep->intervals[count++].last = last;
                }
                first = start;
                hits = 0;
                runs = 0;
            }
            runs += start > last + 1 ? 1 : 0;
            last = word * 32 + (beyond ? lowestBit(beyond) : 32) - 1;
            hits += last - start + 1;
            bits &= beyond;
        }
    }
    sweep->count = count;
}

// Of a batch of eight; 0 for those before the first and after the last.
INLINE int8 samplesBetween(__local const int8* samples, int batch, int first, int last)
{
    const int8 number = 8 * batch + EIGHT_NUMBERS;
    return (number >= first) & (number <= last) ? samples[batch] : 0;
}

// How far the ends of the best parabola through the distances d lie beyond its middle; u runs from -1 to 1. A loop of
// its own, because with the other sums these would not fit into a small GPU's registers.
INLINE float bulgeOf(__local const int8* samples, int first, int last, float count)
{
    const float perHalf = 2.0f / (last - first);
    float8 us = 0, squares = 0, cubes = 0, fourths = 0, ds = 0, dus = 0, duus = 0;
    for (int batch = first / 8; batch <= last / 8; ++batch) {
        const int8 number = 8 * batch + EIGHT_NUMBERS;
        const int8 sample = samplesBetween(samples, batch, first, last);
        const float8 u = (sample & 1) != 0 ? convert_float8(number - first) * perHalf - 1.0f : 0.0f;
        const float8 d = convert_float8(sample >> 2) * (1.0f / DISTANCE_UNITS);
        us += u;
        squares += u * u;
        cubes += u * u * u;
        fourths += u * u * (u * u);
        ds += d;
        dus += d * u;
        duus += d * (u * u);
    }
    const float u = sumOf(us) / count;
    const float square = sumOf(squares) / count;
    const float d = sumOf(ds) / count;
    const float spread = square - u * u;
    const float skew = sumOf(cubes) / count - u * square;
    return ((sumOf(duus) / count - square * d) * spread - (sumOf(dus) / count - u * d) * skew) /
           max((sumOf(fourths) / count - square * square) * spread - skew * skew, FLT_EPSILON);
}

INLINE void measureInterval(Axes axes, Line line, Pass pass, __local const int8* samples, __local Interval* interval)
{
    const int first = interval->first;
    const int last = interval->last;
    int8 hits = 0, agreeing = 0;
    float8 weight = 0, t = 0, e = 0, tt = 0, te = 0;
    for (int batch = first / 8; batch <= last / 8; ++batch) {
        const int8 number = 8 * batch + EIGHT_NUMBERS;
        const int8 sample = samplesBetween(samples, batch, first, last);
        const float8 distance = convert_float8(sample >> 2) * (1.0f / DISTANCE_UNITS);
        const float8 share = distance * (1.0f / pass.tolerance);
        // The other polarity supports a line, as on a chessboard, but must not pull it across a stroke.
        const float8 own = (sample & (axes.map.hasPolarity ? 2 : 1)) != 0 ? 1.0f - share * share : 0.0f;
        const float8 along = convert_float8(STEP_OF(number, pass.stride)) - 0.5f * majorSize(axes);
        hits += sample & 1;
        agreeing += sample >> 1 & 1;
        weight += own;
        t += own * along;
        e += own * distance;
        tt += own * along * along;
        te += own * along * distance;
    }
    const float count = sumOf(convert_float8(hits));
    const float size = (last - first + 1) * pass.stride / fabs(line.normal.y);
    interval->agreeing = (int)sumOf(convert_float8(agreeing));
    interval->moments =
        (Moments){sumOf(weight), sumOf(t), sumOf(e) / line.normal.y, sumOf(tt), sumOf(te) / line.normal.y};
    const float maxBulge = max(BULGE_ERROR, size * size / (8 * BOW_RADIUS));
    const bool isArc = pass.isFine && fabs(bulgeOf(samples, first, last, count)) > maxBulge;
    interval->hits = isArc ? 0 : (int)count;
}

// A short interval far from all others is in line by chance, and would only tilt the line.
INLINE void dropStrays(__local Sweep* sweep)
{
    __local Interval* intervals = sweep->intervals;
    int count = 0;
    int maximum = 0;
    for (int i = 0; i < sweep->count; ++i) {
        maximum = max(maximum, intervals[i].hits);
        if (intervals[i].hits > 0)
            intervals[count++] = intervals[i];
    }
    sweep->count = 0;
    int before = -MAX_SAMPLES;
    for (int i = 0; i < count; ++i) {
        const Interval interval = intervals[i];
        const int gap =
            min(interval.first - before, i + 1 < count ? intervals[i + 1].first - interval.last : MAX_SAMPLES);
        if (interval.hits >= min(gap, (int)(MINORITY * maximum)))
            intervals[sweep->count++] = interval;
        before = interval.last;
    }
}

INLINE void sweepLine(Axes axes, __local const Line* line, __local const Pass* pass, __local Sweep* sweep)
{
    const int words = (majorSize(axes) + 32 * pass->stride - 1) / (32 * pass->stride);
    TEAM_SYNC();
    FOR_LANES (word, words)
        sweep->hits[word] = 0;
    TEAM_SYNC();
    takeSamples(axes, *line, *pass, 32 * words, sweep);
    TEAM_SYNC();
    if (LANE == 0)
        listIntervals(*pass, words, sweep);
    TEAM_SYNC();
    FOR_LANES (i, sweep->count)
        measureInterval(axes, *line, *pass, sweep->samples, &sweep->intervals[i]);
    TEAM_SYNC();
    if (LANE == 0)
        dropStrays(sweep);
    TEAM_SYNC();
}
