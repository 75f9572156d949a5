// Turns centres into circles to fit. A team takes each centre, counts at which distances edges face it, and lists
// every distance and polarity that enough of the directions agree on, so concentric circles each get their own.
#include "outline.h"

#define DIRECTIONS 32
#define BINS_A_PIXEL 2
// Probes hold 32 pixels, which allows a reach of 11.
#define BINS (2 * 12 * BINS_A_PIXEL)
// The sine of 25 degrees: the centre is still rough, and the outline may be oval.
#define MAX_TURN 0.42f

// The directions that have an edge within `spread` bins of `bin`.
INLINE uint directionsNear(__local const uint* bins, int bin, int spread)
{
    uint found = 0;
    for (int i = max(bin - spread, 0); i <= min(bin + spread, BINS - 1); ++i)
        found |= bins[i];
    return found;
}

// Counts close edges twice, which puts the peak in the middle of a plateau.
INLINE int agreement(__local const uint* bins, int bin)
{
    return popcount(directionsNear(bins, bin, 2)) + popcount(directionsNear(bins, bin, 1)) + popcount(bins[bin]);
}

// `least` is the share of the directions that must agree.
KERNEL findRadii(__global const uchar* edges, __global const char4* features, __constant Level* levels, int hasPolarity,
                 __global const float2* directions, __global const int* centres, int centreCapacity, float least,
                 int capacity, __global int* seeds)
{
    // For each polarity and distance, a bit for each direction.
    __local uint bins[2][BINS];
    __local int agreements[2][BINS];
    const int count = listSize(centres, centreCapacity, seeds);
    for (int item = TEAM; item < count; item += TEAM_COUNT) {
        const CircleSeed centre = LIST_ITEMS(CircleSeed, centres)[item];
        const EdgeMap map = {edges, features, levels[centre.level], hasPolarity || centre.level > 0};
        const int used = directionCount(centre.outline.radius, DIRECTIONS);
        const int binCount = min(nearest(2 * BINS_A_PIXEL * centre.reach) + 1, BINS);
        FOR_LANES (i, 2 * BINS)
            bins[i / BINS][i % BINS] = 0;
        TEAM_SYNC();

        FOR_LANES (i, used) {
            const Probe probe =
                makeProbe(map.level, centre.outline, directions[i * (MaxDirections / used)], centre.reach);
            for (uint bits = edgeBits(map, probe); bits; bits &= bits - 1) {
                const int2 at = probe.at + probe.step * lowestBit(bits);
                const Crossing crossing =
                    measureCrossing(map, centre.outline, features[pixelIndex(map.level, at.x, at.y)], at);
                const int bin = nearest((crossing.distance + centre.reach) * BINS_A_PIXEL);
                if (fabs(crossing.turn) <= MAX_TURN && (uint)bin < (uint)binCount &&
                    crossing.polarity * centre.polarity >= 0)
                    TEAM_OR(&bins[crossing.polarity > 0][bin], 1u << i);
            }
        }
        TEAM_SYNC();
        FOR_LANES (i, 2 * binCount)
            agreements[i & 1][i >> 1] = agreement(bins[i & 1], i >> 1);
        TEAM_SYNC();

        FOR_LANES (i, 2 * binCount) {
            const int side = i & 1;
            const int bin = i >> 1;
            bool isPeak = agreements[side][bin] >= least * used;
            for (int other = max(bin - 3, 0); isPeak && other <= min(bin + 3, binCount - 1); ++other)
                isPeak = agreements[side][bin] + (other >= bin) > agreements[side][other];
            if (!isPeak)
                continue;
            // Light from one side can turn the polarity along part of the outline.
            const uint own = directionsNear(bins[side], bin, 2);
            const int all = popcount(own | directionsNear(bins[1 - side], bin, 2));
            CircleSeed seed = centre;
            seed.outline.radius += (float)bin / BINS_A_PIXEL - centre.reach;
            seed.polarity = 2 * side - 1;
            const float needed = seed.outline.radius < SmallRadius - 0.5f ? 0.8f : least;
            if (all >= needed * used && 2 * (int)popcount(own) >= all && seed.outline.radius > 1.0f)
                APPEND(CircleSeed, seeds, capacity, seed);
        }
        TEAM_SYNC();
    }
}
