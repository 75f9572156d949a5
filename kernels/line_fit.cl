// Fits a line to the sub-pixel edges along each candidate, once for each polarity. Lanes take a section each, and the
// sections are summed in order, so the result is the same for any number of lanes.
#include "straight_edge.h"

// Edges count only in blocks that they mostly fill, which texture rarely does.
#define BLOCK 16
#define BLOCK_HITS 12
// Blocks that are scouted together.
#define GROUP 4
// The sine of 15 degrees.
#define MAX_TURN 0.26f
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

INLINE Floats minorAt(Axes axes, Line line, Ints major)
{
    return line.middle + line.slope * (toFloats(major) - 0.5f * majorSize(axes));
}

// Any run long enough covers one of two pixels of its block, so most empty blocks cost only two looks. Bit i says
// whether block i of the group is worth measuring.
INLINE uint scoutBlocks(Axes axes, Line line, int group, float reach, float otherReach)
{
    const Ints major = (group * GROUP + EIGHT_NUMBERS % GROUP) * BLOCK + (EIGHT_NUMBERS < GROUP ? 5 : 10);
    const Floats minor = minorAt(axes, line, major);
    const Probes probes = probeLine(axes, major, minor, line.normal, reach);
    const Ints isFound = findEdges(axes, probes, minor, line.normal, reach, otherReach, MAX_TURN).isFound;
    const uint found = conditionBits(isFound | (major >= majorSize(axes)));
    return (found | found >> GROUP) & ((1 << GROUP) - 1);
}

// Sums over the edges: s0 to s4 are the weight and its products with t, e, t t and t e, where t is the position along
// the major axis and e the distance along the minor one. s5 counts them, s6 those that agree in polarity; s7 adds
// turns. s8 to sa are t t, t turn and turn turn, each about its block's mean.
INLINE float16 measureBlock(Axes axes, Line line, int first, float reach, float otherReach, int leastHits)
{
    const float centre = 0.5f * majorSize(axes);
    leastHits = leastHits * min(BLOCK, majorSize(axes) - first) / BLOCK;
    Floats minor[2];
    Probes probes[2];
    // Most blocks lack the pixels, whichever way they face.
    int possible = BLOCK;
#pragma unroll
    for (int part = 0; part < 2; ++part) {
        const Ints major = first + part * WIDTH + EIGHT_NUMBERS;
        minor[part] = minorAt(axes, line, major);
        probes[part] = probeLine(axes, major, minor[part], line.normal, reach);
        possible -= popcount(conditionBits(probes[part].bits == 0));
        if (possible < max(leastHits, 1))
            return 0;
    }
    EdgeHits hits[2];
#pragma unroll
    for (int part = 0; part < 2; ++part) {
        hits[part] = findEdges(axes, probes[part], minor[part], line.normal, reach, otherReach, MAX_TURN);
        possible -= popcount(conditionBits((probes[part].bits != 0) & !hits[part].isFound));
        if (possible < max(leastHits, 1))
            return 0;
    }

    Floats weights[2], t[2], e[2], steps[2], agreeing[2];
#pragma unroll
    for (int part = 0; part < 2; ++part) {
        const Floats share = hits[part].distance * (1.0f / reach);
        // The other polarity supports a line, as on a chessboard, but must not pull it across a stroke.
        weights[part] = (axes.map.hasPolarity ? hits[part].agrees : hits[part].isFound) ? 1.0f - share * share : 0.0f;
        t[part] = hits[part].major - centre;
        e[part] = hits[part].distance * (1.0f / line.normal.y);
        steps[part] = hits[part].isFound ? toFloats(part * WIDTH + EIGHT_NUMBERS) : 0.0f;
        agreeing[part] = hits[part].agrees ? 1.0f : 0.0f;
    }
    const Floats turn[2] = {hits[0].turn, hits[1].turn};
#define SUM(a) sumOf(a[0] + a[1])
#define SUM2(a, b) sumOf(a[0] * b[0] + a[1] * b[1])
#define SUM3(a, b, c) sumOf(a[0] * b[0] * c[0] + a[1] * b[1] * c[1])
    const float8 sums = (float8)(SUM(weights), SUM2(weights, t), SUM2(weights, e), SUM3(weights, t, t),
                                 SUM3(weights, t, e), possible, SUM(agreeing), SUM(turn));
    const float4 turns = (float4)(SUM2(steps, steps), SUM2(steps, turn), SUM2(turn, turn), SUM(steps));
    const float3 means = (float3)(turns.s3 * turns.s3, turns.s3 * sums.s7, sums.s7 * sums.s7) / sums.s5;
    const float3 spread = turns.s012 - means;
    // Normals that turn steadily, and faster than on a circle of ARC_RADIUS, belong to an arc.
    if (fabs(spread.y) * ARC_RADIUS > spread.x && spread.y * spread.y > 0.75f * spread.x * spread.z)
        return 0;
    return (float16)(sums, spread, 0.0f, (float4)(0.0f));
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

INLINE void describeLine(Axes axes, Line line, float16 sums, __local const float16* sections, int sectionSteps,
                         struct LineFit* fit)
{
    const float2 normal = alongAxes(axes.isSteep, line.normal);
    const float2 centre = alongAxes(axes.isSteep, (float2)(0.5f * majorSize(axes), line.middle));
    const float stepLength = 1.0f / fabs(line.normal.y);
    const float forward = alongAxes(axes.isSteep, perpendicular(normal)).x < 0 ? -stepLength : stepLength;
    fit->normalX = normal.x;
    fit->normalY = normal.y;
    fit->rho = dot2(centre, normal);
    fit->support = sums.s5 * stepLength;
    fit->agreeing = sums.s6 / sums.s5;
    fit->bend = sums.s9 / max(sums.s8, 1.0f) / stepLength;
    fit->bendError = sqrt(max(sums.sa - sums.s9 * sums.s9 / max(sums.s8, 1.0f), 0.0f) / sums.s5 / max(sums.s8, 1.0f));
    fit->first = dot2(centre, perpendicular(normal)) + forward * 0.5f * (sectionSteps - 1 - majorSize(axes));
    fit->spacing = forward * sectionSteps;
    for (int i = 0; i < LineSections; ++i)
        fit->sections[i] = nearest(sections[i].s5 * stepLength);
}

// Edges given as input have no polarity, and may be dotted.
KERNEL fitLines(__global const int* bits, __global const int* features, Level level, int hasPolarity,
                __global const int* peaks, int peakCapacity, __global const float4* trig, struct LineGrid grid,
                float rhoStep, int capacity, __global int* fits)
{
    __local float16 sections[LineSections];
    __local uchar promising[(SHRT_MAX + 1) / (GROUP * BLOCK)];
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
            FOR_LANES (group, (majorSize(axes) + GROUP * BLOCK - 1) / (GROUP * BLOCK))
                promising[group] = hasPolarity ? scoutBlocks(axes, line, group, reach, otherReach) : UCHAR_MAX;
            TEAM_SYNC();
            FOR_LANES (section, LineSections) {
                float16 sum = 0;
                for (int first = section * sectionSteps; first < min((section + 1) * sectionSteps, majorSize(axes));
                     first += BLOCK) {
                    if (promising[first / (GROUP * BLOCK)] >> first / BLOCK % GROUP & 1)
                        sum += measureBlock(axes, line, first, reach, otherReach, hasPolarity ? BLOCK_HITS : 0);
                }
                sections[section] = sum;
            }
            TEAM_SYNC();
            sums = 0;
            for (int section = 0; section < LineSections; ++section)
                sums += sections[section];
            // If few of a peak's votes lie in full blocks of this polarity, they fell together by chance.
            isLine =
                sums.s0 > 1.0f && sums.s5 >= (pass == 0 ? max(4.0f, 0.3f * peak.votes / max(rhoStep, 1.0f)) : 4.0f);
            const Line before = line;
            if (isLine)
                line = refitted(line, sums);
            const float moved =
                fabs(line.middle - before.middle) + fabs(line.slope - before.slope) * 0.5f * majorSize(axes);
            goesOn = isLine && pass + 1 < PASSES && (pass == 0 || moved > 0.25f);
        }
        if (LANE == 0 && isLine && fabs(sums.s7) <= MAX_MEAN_TURN * sums.s5) {
            struct LineFit fit;
            describeLine(axes, line, sums, sections, sectionSteps, &fit);
            fit.agreeing = hasPolarity ? fit.agreeing : 0.0f;
            APPEND(struct LineFit, fits, capacity, fit);
        }
    }
}
