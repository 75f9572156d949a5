// Fits a line to the sub-pixel edges along each candidate, once for each polarity. A team takes each: sparse passes
// along the whole line find its intervals, and fine ones around those settle it.
#include "kernels/line/intervals.h"

#define SPARSE_STRIDE 4
// A peak this many times as high as its surroundings may be a row of dots, which sparse samples would miss.
#define CLEAR_PEAK 4

// The intervals that count, as one.
typedef struct {
    Interval whole;
    int count;
    int samples;
    // What the next pass should look at; see Pass.
    ulong wanted;
} Support;

INLINE Support supportOf(__local const Sweep* sweep, int stride, int fineStride)
{
    Support support = {{0, 0, 0, 0, 0, {0, 0, 0, 0, 0}}, 0, 0, 0};
    for (int i = 0; i < sweep->count; ++i) {
        const Interval interval = sweep->intervals[i];
        const Moments a = support.whole.moments;
        const Moments b = interval.moments;
        support.whole = (Interval){support.count == 0 ? interval.first : support.whole.first,
                                   interval.last,
                                   support.whole.hits + interval.hits,
                                   support.whole.agreeing + interval.agreeing,
                                   support.whole.runs + interval.runs,
                                   {a.weight + b.weight, a.t + b.t, a.e + b.e, a.tt + b.tt, a.te + b.te}};
        support.samples += interval.last - interval.first + 1;
        ++support.count;
        const int low = max(interval.first * stride - 2 * LONGEST_GAP, 0) / (32 * fineStride);
        const int high = min((interval.last * stride + 2 * LONGEST_GAP) / (32 * fineStride), 63);
        support.wanted |= ULONG_MAX << low & ULONG_MAX >> (63 - high);
    }
    return support;
}

INLINE Line refitted(Line line, Moments sums)
{
    const float meanT = sums.t / sums.weight;
    const float meanE = sums.e / sums.weight;
    const float change = (sums.te - meanT * sums.e) / (max(sums.tt - meanT * sums.t, 0.0f) + 1.0f);
    const float slope = line.slope + change;
    const float scale = (line.normal.y < 0 ? -1.0f : 1.0f) / sqrt(1.0f + slope * slope);
    return (Line){(float2)(-slope, 1.0f) * scale, slope, line.middle + meanE - change * meanT};
}

// How far a line has moved at a step along the major axis.
INLINE float shiftAt(Axes axes, Line from, Line to, int step)
{
    return fabs(to.middle - from.middle + (to.slope - from.slope) * (step - 0.5f * majorSize(axes)));
}

// Adds the hits that the intervals' samples get when they are moved to either side, beyond a stroke's other side.
INLINE void sampleSurroundings(Axes axes, Line line, Pass pass, __local const Sweep* sweep, __local int* counts)
{
    for (int i = 0; i < 2 * sweep->count; ++i) {
        const Interval interval = sweep->intervals[i / 2];
        FOR_WIDE_LANES (j, interval.last - interval.first + 1) {
            const Ints sample = interval.first + j + WIDE_NUMBERS;
            const Floats aside = toFloats(ASIDE + sample * 3 % ASIDE) * ((i % 2 ? 1.0f : -1.0f) / line.normal.y);
            const EdgeHits hits =
                edgesBeside(axes, line, sample <= interval.last ? sample * pass.stride : -1, aside, pass);
            const uint bits = conditionBits(hits.side != 0);
            if (bits)
                TEAM_ADD(&counts[i % 2], (int)popcount(bits));
        }
    }
}

INLINE void describeLine(Axes axes, Line line, int stride, Support support, int hitsBeside, __local const Sweep* sweep,
                         __global struct LineFit* fit)
{
    const int sectionSteps = (majorSize(axes) + LineSections - 1) / LineSections;
    const float stepLength = 1.0f / fabs(line.normal.y);
    FOR_LANES (section, LineSections) {
        int steps = 0;
        for (int i = 0; i < sweep->count; ++i) {
            __local const Interval* interval = &sweep->intervals[i];
            const int shared = min((interval->last + 1) * stride, (section + 1) * sectionSteps) -
                               max(interval->first * stride, section * sectionSteps);
            steps += max(shared, 0);
        }
        fit->sections[section] = nearest(steps * stepLength);
    }
    if (LANE != 0)
        return;
    const float2 normal = alongAxes(axes.isSteep, line.normal);
    const float2 centre = alongAxes(axes.isSteep, (float2)(0.5f * majorSize(axes), line.middle));
    const float forward = alongAxes(axes.isSteep, perpendicular(normal)).x < 0 ? -stepLength : stepLength;
    const float start = dot2(centre, perpendicular(normal)) - forward * 0.5f * (majorSize(axes) + 1);
    fit->normalX = normal.x;
    fit->normalY = normal.y;
    fit->rho = dot2(centre, normal);
    fit->support = support.samples * stride * stepLength;
    fit->intervals = support.count;
    fit->runs = support.whole.runs;
    fit->from = start + forward * (support.whole.first * stride);
    fit->to = start + forward * ((support.whole.last + 1) * stride);
    fit->filled = (float)support.whole.hits / support.samples;
    fit->filledBeside = (float)hitsBeside / (support.samples * (axes.map.hasPolarity ? 2 : 1));
    fit->agreeing = axes.map.hasPolarity ? (float)support.whole.agreeing / support.whole.hits : 0.0f;
    fit->first = start + forward * 0.5f * sectionSteps;
    fit->spacing = forward * sectionSteps;
}

// Where a team is with its line. One lane moves it on: PoCL miscompiles private copies that change between barriers.
typedef struct {
    Line line;
    Pass pass;
    Support support;
    int passes;
    int isLine;
    int goesOn;
} Progress;

// Refits the line to the last sweep, and plans the next. With fewer than `minHits` it is no line.
INLINE void advance(Axes axes, int fineStride, float minHits, __local const Sweep* sweep, __local Progress* progress)
{
    const Pass pass = progress->pass;
    const Support support = supportOf(sweep, pass.stride, fineStride);
    const bool isLine = support.whole.moments.weight > 1.0f && support.whole.hits * pass.stride >= minHits;
    const Line before = progress->line;
    const Line line = isLine ? refitted(before, support.whole.moments) : before;
    const float moved = max(shiftAt(axes, before, line, support.whole.first * pass.stride),
                            shiftAt(axes, before, line, support.whole.last * pass.stride));
    const bool isSettled = progress->passes == MAX_PASSES || moved < (pass.isFine ? SETTLED_SHIFT : EDGE_ERROR);
    const bool isFine = pass.isFine || isSettled;
    progress->line = line;
    // Farther off, edges of the other polarity are the far side of a stroke.
    progress->pass = (Pass){TOLERANCE, axes.map.hasPolarity ? EDGE_ERROR : TOLERANCE, isFine ? fineStride : pass.stride,
                            isFine, isFine ? support.wanted : ULONG_MAX};
    progress->support = support;
    progress->passes = isSettled ? 1 : progress->passes + 1;
    progress->isLine = isLine;
    progress->goesOn = isLine && !(pass.isFine && isSettled);
}

// Edges given as input have no polarity.
KERNEL fitLines(__global const int* bits, __global const int* features, Level level, int hasPolarity,
                __global const int* peaks, int peakCapacity, __global const float4* trig, struct LineGrid grid,
                float rhoStep, int capacity, __global int* fits)
{
    __local Sweep sweep;
    __local Progress progress;
    __local int slot;
    __local int hitsBeside[2];
    const int sides = hasPolarity ? 2 : 1;
    const int count = listSize(peaks, peakCapacity, fits) * sides;
    for (int item = TEAM; item < count; item += TEAM_COUNT) {
        const struct LinePeak peak = LIST_ITEMS(struct LinePeak, peaks)[item / sides];
        const float2 direction = trig[peak.angle].zw;
        const Axes axes = {{bits, features, level, hasPolarity}, fabs(direction.x) > fabs(direction.y)};
        const float2 normal = alongAxes(axes.isSteep, direction);
        const float rho = (peak.bin - (grid.bins - 1) / 2) * rhoStep;
        const Line line = {item % sides ? -normal : normal, -normal.x / normal.y,
                           (rho - 0.5f * majorSize(axes) * normal.x) / normal.y};
        const int fineStride = (majorSize(axes) + MAX_SAMPLES - 1) / MAX_SAMPLES;
        const float firstTolerance = min(TOLERANCE + 0.5f * rhoStep, (float)MaxProbeTolerance);
        const int stride =
            peak.votes > CLEAR_PEAK * (peak.votes - peak.prominence) ? fineStride : max(SPARSE_STRIDE, fineStride);
        const Pass pass = {firstTolerance, hasPolarity ? 0.0f : firstTolerance, stride, false, ULONG_MAX};
        // If under half of a peak's votes lie in intervals of this polarity, they fell together by chance.
        const float minHits = 0.5f * peak.votes / max(rhoStep, 1.0f);

        TEAM_SYNC();
        if (LANE == 0) {
            progress.line = line;
            progress.pass = pass;
            progress.passes = 1;
        }
        TEAM_SYNC();
        do {
            sweepLine(axes, &progress.line, &progress.pass, &sweep);
            if (LANE == 0)
                advance(axes, fineStride, minHits, &sweep, &progress);
            TEAM_SYNC();
        } while (progress.goesOn);
        if (LANE == 0) {
            slot = progress.isLine ? atomic_inc(fits) : capacity;
            hitsBeside[0] = hitsBeside[1] = 0;
        }
        TEAM_SYNC();
        if (slot < capacity)
            sampleSurroundings(axes, progress.line, progress.pass, &sweep, hitsBeside);
        TEAM_SYNC();
        if (slot < capacity)
            describeLine(axes, progress.line, fineStride, progress.support, max(hitsBeside[0], hitsBeside[1]), &sweep,
                         (__global struct LineFit*)(fits + ListHeader) + slot);
    }
}
