// Fits a line to the sub-pixel edges along each candidate, once for each polarity. Lanes take a section each, and the
// sections are summed in order, so the result is the same for any number of lanes.
#include "straight_edge.h"

// Edges count only in blocks that they mostly fill, which texture rarely does.
#define BLOCK 16
#define BLOCK_HITS 12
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

INLINE EdgeHit edgeAt(Axes axes, Line line, int major, float reach, float otherReach)
{
    return findEdge(axes, major, line.middle + line.slope * (major - 0.5f * axes.size.x), line.normal, reach,
                    otherReach, MAX_TURN);
}

// Sums over the edges: s0 to s4 are the weight and its products with t, e, t t and t e, where t is the position along
// the major axis and e the distance along the minor one. s5 counts them, s6 those that agree in polarity; s7 adds
// turns. s8 to sa are t t, t turn and turn turn, each about its block's mean.
INLINE float16 measureBlock(Axes axes, Line line, int first, float reach, float otherReach, int leastHits)
{
    const float centre = 0.5f * axes.size.x;
    const int end = min(first + BLOCK, axes.size.x);
    int missesLeft = end - first - leastHits * (end - first) / BLOCK;
    // Any run long enough covers one of these two, so most empty blocks cost only two looks.
    if (leastHits > 0 && end - first == BLOCK && edgeAt(axes, line, first + 5, reach, otherReach).pixel < 0 &&
        edgeAt(axes, line, first + 10, reach, otherReach).pixel < 0)
        return 0;
    float8 sums = 0;
    float8 turns = 0;
    for (int major = first; major < end; ++major) {
        const EdgeHit hit = edgeAt(axes, line, major, reach, otherReach);
        if (hit.pixel < 0) {
            if (--missesLeft < 0)
                return 0;
            continue;
        }
        const float share = hit.distance * (1.0f / reach);
        // The other polarity supports a line, as on a chessboard, but must not pull it across a stroke.
        const float weight = hit.agrees || leastHits == 0 ? 1.0f - share * share : 0.0f;
        const float t = hit.position.x - centre;
        const float e = hit.distance * (1.0f / line.normal.y);
        sums += (float8)(weight, weight * t, weight * e, weight * t * t, weight * t * e, 1.0f, hit.agrees, hit.turn);
        const float step = major - first;
        turns += (float8)(step * step, step * hit.turn, hit.turn * hit.turn, step, hit.turn, 0.0f, 0.0f, 0.0f);
    }
    const float3 means = (float3)(turns.s3 * turns.s3, turns.s3 * turns.s4, turns.s4 * turns.s4) / max(sums.s5, 1.0f);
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
    const float2 centre = alongAxes(axes.isSteep, (float2)(0.5f * axes.size.x, line.middle));
    const float stepLength = 1.0f / fabs(line.normal.y);
    const float forward = alongAxes(axes.isSteep, perpendicular(normal)).x < 0 ? -stepLength : stepLength;
    fit->normalX = normal.x;
    fit->normalY = normal.y;
    fit->rho = dot2(centre, normal);
    fit->support = sums.s5 * stepLength;
    fit->agreeing = sums.s6 / sums.s5;
    fit->bend = sums.s9 / max(sums.s8, 1.0f) / stepLength;
    fit->bendError = sqrt(max(sums.sa - sums.s9 * sums.s9 / max(sums.s8, 1.0f), 0.0f) / sums.s5 / max(sums.s8, 1.0f));
    fit->first = dot2(centre, perpendicular(normal)) + forward * 0.5f * (sectionSteps - 1 - axes.size.x);
    fit->spacing = forward * sectionSteps;
    for (int i = 0; i < LineSections; ++i)
        fit->sections[i] = nearest(sections[i].s5 * stepLength);
}

// Edges given as input have no polarity, and may be dotted.
KERNEL fitLines(__global const uchar* edges, __global const char4* features, Level level, int hasPolarity,
                __global const int* peaks, int peakCapacity, __global const float4* trig, struct LineGrid grid,
                float rhoStep, int capacity, __global int* fits)
{
    __local float16 sections[LineSections];
    const int sides = hasPolarity ? 2 : 1;
    const int count = listSize(peaks, peakCapacity, fits) * sides;
    for (int item = TEAM; item < count; item += TEAM_COUNT) {
        const struct LinePeak peak = LIST_ITEMS(struct LinePeak, peaks)[item / sides];
        const float2 direction = trig[peak.angle].zw;
        const Axes axes = makeAxes(edges, features, level, fabs(direction.x) > fabs(direction.y));
        const float2 normal = alongAxes(axes.isSteep, direction);
        const float rho = (peak.bin - (grid.bins - 1) / 2) * rhoStep;
        Line line = {item % sides ? -normal : normal, -normal.x / normal.y,
                     (rho - 0.5f * axes.size.x * normal.x) / normal.y};
        const int sectionSteps = (axes.size.x + BLOCK * LineSections - 1) / (BLOCK * LineSections) * BLOCK;

        float16 sums = 0;
        bool isLine = true;
        bool goesOn = true;
        for (int pass = 0; goesOn; ++pass) {
            const float reach = pass == 0 ? 1.25f + 0.5f * rhoStep : 1.25f;
            const float otherReach = !hasPolarity ? reach : pass == 0 ? 0.0f : 0.9f;
            TEAM_SYNC();
            FOR_LANES (section, LineSections) {
                float16 sum = 0;
                for (int first = section * sectionSteps; first < min((section + 1) * sectionSteps, axes.size.x);
                     first += BLOCK)
                    sum += measureBlock(axes, line, first, reach, otherReach, hasPolarity ? BLOCK_HITS : 0);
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
                fabs(line.middle - before.middle) + fabs(line.slope - before.slope) * 0.5f * axes.size.x;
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
