// Fits a line to the sub-pixel edges along each candidate, once for each polarity. A team takes each, and measures one
// block of every section at a time. Sums run in a fixed order, so the result is the same for any number of lanes.
#include "kernels/common/straight_edge.h"
#include "kernels/line/shared.h"

// Edges count only in blocks that they mostly fill, which texture rarely does.
#define BLOCK 16
#define BLOCK_HITS 12
// A line that cuts across several edges at a slant meets normals that all lean the same way.
#define MAX_MEAN_TURN 0.035f
#define ARC_RADIUS 300.0f
#define PASSES 3

typedef struct {
    float2 normal;
    float slope;
    // The line crosses the middle of the picture's major axis here.
    float middle;
} Line;

// The edges along a block; see EdgeHits.
typedef struct {
    float8 major[2];
    float8 distance[2];
    float8 turn[2];
    float8 side[2];
} Block;

typedef struct {
    // See measureBlock().
    float16 sections[LineSections];
    float16 total;
    // The sections whose present block is worth measuring, and their edges.
    Block blocks[LineSections];
    int promising[LineSections];
    int promisingCount;
} Sweep;

typedef struct {
    // How far from the line an edge of its own and of the other polarity may lie.
    float reach;
    float otherReach;
    // A block is scouted at every multiple of this many pixels.
    int lookStep;
} Pass;

INLINE EdgeHits edgesAtSteps(Axes axes, Line line, Ints major, Pass pass)
{
    const Floats minor = line.middle + line.slope * (toFloats(major) - 0.5f * majorSize(axes));
    return findEdges(axes, major, minor, line.normal, pass.reach, pass.otherReach, LINE_MAX_TURN);
}

// A run long enough covers the middle of its block or, if it has holes, most likely one of two pixels there. So most
// empty blocks cost only a look or two. Edges given as input may be dotted.
INLINE void scoutBlocks(Axes axes, Line line, Pass pass, int sectionSteps, int offset, __local Sweep* sweep)
{
    FOR_WIDE_LANES (section, (majorSize(axes) - offset + sectionSteps - 1) / sectionSteps) {
        const Ints first = (section + WIDE_NUMBERS) * sectionSteps + offset;
        Ints isPromising = (first + BLOCK > majorSize(axes)) | ((Ints)(axes.map.hasPolarity) == 0);
        for (int look = pass.lookStep; look < BLOCK - 1; look += pass.lookStep)
            isPromising |= edgesAtSteps(axes, line, isPromising ? -1 : first + look, pass).number != 0;
        for (uint bits = conditionBits(isPromising & (first < majorSize(axes))); bits; bits &= bits - 1)
            sweep->promising[TEAM_NEXT(&sweep->promisingCount)] = section + lowestBit(bits);
    }
}

// Sums over the edges: s0 to s4 are the weight and its products with t, e, t t and t e, where t is the position along
// the major axis and e the distance along the minor one. s5 counts them, s6 those that agree in polarity; s7 adds
// turns. s8 to sa are t t, t turn and turn turn, each about its block's mean.
INLINE float16 measureBlock(Axes axes, Line line, int first, float reach, __local const Block* block)
{
    const int count = popcount(eightBits(block->side[0] != 0) | eightBits(block->side[1] != 0) << 8);
    if (count < max(axes.map.hasPolarity ? BLOCK_HITS * min(BLOCK, majorSize(axes) - first) / BLOCK : 0, 1))
        return 0;
    float8 weights[2], t[2], e[2], steps[2], agreeing[2], turn[2];
#pragma unroll
    for (int part = 0; part < 2; ++part) {
        const float8 side = block->side[part];
        const float8 share = block->distance[part] * (1.0f / reach);
        // The other polarity supports a line, as on a chessboard, but must not pull it across a stroke.
        weights[part] = (axes.map.hasPolarity ? side > 0 : side != 0) ? 1.0f - share * share : 0.0f;
        t[part] = block->major[part] - 0.5f * majorSize(axes);
        e[part] = block->distance[part] * (1.0f / line.normal.y);
        steps[part] = side != 0 ? convert_float8(8 * part + EIGHT_NUMBERS) : 0.0f;
        agreeing[part] = side > 0 ? 1.0f : 0.0f;
        turn[part] = block->turn[part];
    }
#define SUM(a) sumOf(a[0] + a[1])
#define SUM2(a, b) sumOf(a[0] * b[0] + a[1] * b[1])
#define SUM3(a, b, c) sumOf(a[0] * b[0] * c[0] + a[1] * b[1] * c[1])
    const float8 sums = (float8)(SUM(weights), SUM2(weights, t), SUM2(weights, e), SUM3(weights, t, t),
                                 SUM3(weights, t, e), count, SUM(agreeing), SUM(turn));
    const float4 turns = (float4)(SUM2(steps, steps), SUM2(steps, turn), SUM2(turn, turn), SUM(steps));
    const float3 means = (float3)(turns.s3 * turns.s3, turns.s3 * sums.s7, sums.s7 * sums.s7) / sums.s5;
    const float3 spread = turns.s012 - means;
    // Normals that turn steadily, and faster than on a circle of ARC_RADIUS, belong to an arc.
    if (fabs(spread.y) * ARC_RADIUS > spread.x && spread.y * spread.y > 0.75f * spread.x * spread.z)
        return 0;
    return (float16)(sums, spread, 0.0f, (float4)(0.0f));
}

// Fills in the sections and their total.
INLINE void sweepLine(Axes axes, Line line, Pass pass, int sectionSteps, __local Sweep* sweep)
{
    FOR_LANES (section, LineSections)
        sweep->sections[section] = 0;
    for (int offset = 0; offset < sectionSteps; offset += BLOCK) {
        if (LANE == 0)
            sweep->promisingCount = 0;
        TEAM_SYNC();
        scoutBlocks(axes, line, pass, sectionSteps, offset, sweep);
        TEAM_SYNC();
        FOR_WIDE_LANES (step, sweep->promisingCount * BLOCK) {
            const int first = sweep->promising[step / BLOCK] * sectionSteps + offset + step % BLOCK;
            const EdgeHits hits = edgesAtSteps(axes, line, first + WIDE_NUMBERS, pass);
            __local Block* block = &sweep->blocks[step / BLOCK];
            STORE((__local float*)block->major + step % BLOCK, hits.major);
            STORE((__local float*)block->distance + step % BLOCK, hits.distance);
            STORE((__local float*)block->turn + step % BLOCK, hits.turn);
            STORE((__local float*)block->side + step % BLOCK, hits.side);
        }
        TEAM_SYNC();
        FOR_LANES (i, sweep->promisingCount) {
            const int section = sweep->promising[i];
            sweep->sections[section] +=
                measureBlock(axes, line, section * sectionSteps + offset, pass.reach, &sweep->blocks[i]);
        }
        TEAM_SYNC();
    }
    FOR_WIDE_LANES (i, 16) {
        Floats sum = 0;
        for (int section = 0; section < LineSections; ++section)
            sum += LOAD((__local const float*)&sweep->sections[section] + i);
        STORE((__local float*)&sweep->total + i, sum);
    }
    TEAM_SYNC();
}

INLINE Line refitted(Line line, float16 sums)
{
    const float meanT = sums.s1 / sums.s0;
    const float meanE = sums.s2 / sums.s0;
    const float change = (sums.s4 - meanT * sums.s2) / (sums.s3 - meanT * sums.s1 + 1.0f);
    const float slope = line.slope + change;
    const float scale = (line.normal.y < 0 ? -1.0f : 1.0f) / sqrt(1.0f + slope * slope);
    return (Line){(float2)(-slope, 1.0f) * scale, slope, line.middle + meanE - change * meanT};
}

// All but the sections.
INLINE void describeLine(Axes axes, Line line, float16 sums, int sectionSteps, __global struct LineFit* fit)
{
    const float2 normal = alongAxes(axes.isSteep, line.normal);
    const float2 centre = alongAxes(axes.isSteep, (float2)(0.5f * majorSize(axes), line.middle));
    const float stepLength = 1.0f / fabs(line.normal.y);
    const float forward = alongAxes(axes.isSteep, perpendicular(normal)).x < 0 ? -stepLength : stepLength;
    fit->normalX = normal.x;
    fit->normalY = normal.y;
    fit->rho = dot2(centre, normal);
    fit->support = sums.s5 * stepLength;
    fit->agreeing = axes.map.hasPolarity ? sums.s6 / sums.s5 : 0.0f;
    fit->bend = sums.s9 / max(sums.s8, 1.0f) / stepLength;
    fit->bendError = sqrt(max(sums.sa - sums.s9 * sums.s9 / max(sums.s8, 1.0f), 0.0f) / sums.s5 / max(sums.s8, 1.0f));
    fit->first = dot2(centre, perpendicular(normal)) + forward * 0.5f * (sectionSteps - 1 - majorSize(axes));
    fit->spacing = forward * sectionSteps;
}

// Edges given as input have no polarity.
KERNEL fitLines(__global const int* bits, __global const int* features, Level level, int hasPolarity,
                __global const int* peaks, int peakCapacity, __global const float4* trig, struct LineGrid grid,
                float rhoStep, int capacity, __global int* fits)
{
    __local Sweep sweep;
    __local int slot;
    const int sides = hasPolarity ? 2 : 1;
    const int count = listSize(peaks, peakCapacity, fits) * sides;
    for (int item = TEAM; item < count; item += TEAM_COUNT) {
        const struct LinePeak peak = LIST_ITEMS(struct LinePeak, peaks)[item / sides];
        const float2 direction = trig[peak.angle].zw;
        const Axes axes = {{bits, features, level, hasPolarity}, fabs(direction.x) > fabs(direction.y)};
        const float2 normal = alongAxes(axes.isSteep, direction);
        const float rho = (peak.bin - (grid.bins - 1) / 2) * rhoStep;
        Line line = {item % sides ? -normal : normal, -normal.x / normal.y,
                     (rho - 0.5f * majorSize(axes) * normal.x) / normal.y};
        const int sectionSteps = (majorSize(axes) + BLOCK * LineSections - 1) / (BLOCK * LineSections) * BLOCK;

        float16 sums = 0;
        bool isLine = true;
        bool goesOn = true;
        for (int pass = 0; goesOn; ++pass) {
            const float reach = pass == 0 ? min(1.25f + 0.5f * rhoStep, 11.0f) : 1.25f;
            const float otherReach = !hasPolarity ? reach : pass == 0 ? 0.0f : 0.9f;
            TEAM_SYNC();
            sweepLine(axes, line, (Pass){reach, otherReach, pass == 0 ? 8 : 5}, sectionSteps, &sweep);
            sums = sweep.total;
            // If few of a peak's votes lie in full blocks of this polarity, they fell together by chance.
            isLine =
                sums.s0 > 1.0f && sums.s5 >= (pass == 0 ? max(4.0f, 0.3f * peak.votes / max(rhoStep, 1.0f)) : 4.0f);
            const Line before = line;
            if (isLine)
                line = refitted(line, sums);
            const float moved =
                fabs(line.middle - before.middle) + fabs(line.slope - before.slope) * 0.5f * majorSize(axes);
            goesOn = isLine && pass + 1 < PASSES && (pass == 0 || moved > 0.6f);
        }
        if (LANE == 0)
            slot = isLine && fabs(sums.s7) <= MAX_MEAN_TURN * sums.s5 ? atomic_inc(fits) : capacity;
        TEAM_SYNC();
        if (slot >= capacity)
            continue;
        __global struct LineFit* fit = (__global struct LineFit*)(fits + ListHeader) + slot;
        if (LANE == 0)
            describeLine(axes, line, sums, sectionSteps, fit);
        FOR_LANES (i, LineSections)
            fit->sections[i] = nearest(sweep.sections[i].s5 * (1.0f / fabs(line.normal.y)));
    }
}
