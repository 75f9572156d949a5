// Turns centres into conics to fit. A team takes each centre, counts at which sizes edges face it, and lists every size
// and polarity that enough of the directions agree on, so concentric outlines each get their own.
#include "kernels/evidence/crossings.h"

#define RAYS 32
#define BINS_A_PIXEL 2
#define BINS (2 * (MaxProbeTolerance + 1) * BINS_A_PIXEL)

// The window is wide, so more must agree here than the model asks of a fit.
#define SUPPORT_FACTOR 1.4f
// A peak beats this many bins on each side. Rows of bins are padded by as many, so that no lookup needs a check.
#define PAD 3
#define ROW (BINS + 8)

// The directions that have an edge within `spread` bins of these.
INLINE Ints directionsNear(__local const int* bins, int spread)
{
    Ints found = 0;
    for (int i = -spread; i <= spread; ++i)
        found |= LOAD(bins + i);
    return found;
}

// Counts close edges twice, which puts the peak in the middle of a plateau.
INLINE Ints agreement(__local const int* bins)
{
    return bitCounts(directionsNear(bins, 2)) + bitCounts(directionsNear(bins, 1)) + bitCounts(LOAD(bins));
}

// Sets a bit for each direction in the bins of the distances at which an edge faces the centre.
INLINE void markEdges(EdgeMap map, ConicSeed centre, int used, int binCount, __local int* bins)
{
    FOR_WIDE_LANES (i, used) {
        Probes probes = probeConic(map, centre.conic, phasesOf(WHOLE_CIRCLE, used, i), centre.tolerance).probes;
        while (hasEdges(probes)) {
            const EdgePixels edges = nextEdges(map, &probes);
            const Crossings found = crossingsOf(map, centre.conic, edges);
            const Ints bin =
                nearestInts(((found.scale - 1.0f) * centre.conic.radius + centre.tolerance) * BINS_A_PIXEL);
            const Ints counts = edges.isFound & (magnitudes(found.turn) <= MAX_TURN) & (bin >= 0) & (bin < binCount) &
                                (found.polarity * centre.polarity >= 0);
            // What does not count goes to a spare bin of its own, which is quicker than a branch.
            int slots[WIDTH];
            STORE(slots, counts ? (found.polarity > 0 ? ROW : 0) + PAD + bin : 2 * ROW + i + WIDE_NUMBERS);
#pragma unroll
            for (int k = 0; k < WIDTH; ++k)
                TEAM_OR(&bins[slots[k]], 1u << (i + k));
        }
    }
}

INLINE Ints arePeaks(__local const int* agreements, float minimum)
{
    const Ints own = LOAD(agreements);
    Ints isPeak = toFloats(own) >= minimum;
    for (int i = 1; i <= PAD; ++i)
        isPeak &= (own > LOAD(agreements - i)) & (own >= LOAD(agreements + i));
    return isPeak;
}

INLINE float minAgreement(ConicSeed seed, float minSupport)
{
    return SUPPORT_FACTOR * minSupport / sqrt(clamp(seed.conic.radius, 1.0f, MIN_LEVEL_RADIUS));
}

INLINE void listSeed(ConicSeed seed, __local const int* bins, int side, int bin, float minSupport, int used,
                     int capacity, __global int* seeds)
{
    // Light from one side can turn the polarity along part of the outline.
    int directions = 0;
    for (int i = PAD + bin - 2; i <= PAD + bin + 2; ++i)
        directions |= bins[i] | bins[ROW + i];
    const float scale = 1.0f + ((float)bin / BINS_A_PIXEL - seed.tolerance) / seed.conic.radius;
    seed.conic = resizedConic(seed.conic, scale);
    seed.polarity = 2 * side - 1;
    if (popcount(directions) >= minAgreement(seed, minSupport) * used && seed.conic.radius > 1.0f)
        APPEND(ConicSeed, seeds, capacity, seed);
}

KERNEL findRadii(__global const int* bits, __global const int* features, __constant Level* levels,
                 __global const int* edgeCounts, int hasPolarity, float usualSupport, __global const int* centres,
                 int centreCapacity, int capacity, __global int* seeds)
{
    // A row for each polarity.
    __local int bins[2 * ROW + RAYS];
    __local int agreements[2 * ROW];
    FOR_TEAMS (item, listSize(centres, centreCapacity, seeds)) {
        const ConicSeed centre = LIST_ITEMS(ConicSeed, centres)[item];
        const EdgeMap map = {bits, features, levels[centre.level], hasPolarity || centre.level > 0};
        const int used = placeCount(2.0f * M_PI_F * centre.conic.radius, 0, RAYS);
        const int binCount = min(nearest(2 * BINS_A_PIXEL * centre.tolerance) + 1, BINS);
        const float minSupport = usualSupport * seedLeniencyOf(edgeCounts, centre.level);
        // A close edge counts thrice towards a peak.
        const float minPeak = minAgreement(centre, minSupport) * used;
        FOR_WIDE_LANES (i, 2 * ROW) {
            STORE(bins + i, (Ints)(0));
            STORE(agreements + i, (Ints)(0));
        }
        TEAM_SYNC();
        markEdges(map, centre, used, binCount, bins);
        TEAM_SYNC();
        for (int row = PAD; row < 2 * ROW; row += ROW) {
            FOR_WIDE_LANES (bin, binCount)
                STORE(agreements + row + bin, bin + WIDE_NUMBERS < binCount ? agreement(bins + row + bin) : 0);
        }
        TEAM_SYNC();
        for (int side = 0; side < 2; ++side) {
            FOR_WIDE_LANES (bin, binCount) {
                for (uint peaks = conditionBits(arePeaks(agreements + side * ROW + PAD + bin, minPeak)); peaks;
                     peaks &= peaks - 1)
                    listSeed(centre, bins, side, bin + lowestBit(peaks), minSupport, used, capacity, seeds);
            }
        }
        TEAM_SYNC();
    }
}
