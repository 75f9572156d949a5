// Each edge of every level picks its nearest like neighbour on either side. Mutual picks make the chains from which
// segments, ellipses and arcs start.

#include "kernels/common/chains.h"
#include "kernels/common/probes.h"

// Neighbours' normals may each turn as far as supports an outline.
#define LINK_COSINE (1 - 2 * MAX_TURN * MAX_TURN)
// A lane walks each chain, so one is broken every ChainTile pixels, where it runs straight for so many either way.
#define STRAIGHT_RUN 12

// Bit 3 j + i says whether the neighbour at (i - 1, j - 1) from each of these is an edge.
INLINE Ints edgesAround(EdgeMap map, Ints x, Ints y, Ints isWanted)
{
    Ints around = 0;
#pragma unroll
    for (int j = 0; j < 3; ++j)
        around |= makeProbes(map, (Ints)(-1), isWanted ? y + j - 1 : -1, toFloats(x), 1.0f).bits << 3 * j;
    return around & ~(1 << 4);
}

typedef struct {
    Ints ahead;
    Ints behind;
} Links;

// Of the edges `around`, the nearest like ones along and against the tangent, or -1.
INLINE Links nearestNeighbours(EdgeMap map, EdgePixels own, Ints x, Ints y, Ints around)
{
    Links found = {-1, -1};
    Floats aheadCost = MAXFLOAT, behindCost = MAXFLOAT;
    while (orOf(around)) {
        const Ints isFound = around != 0;
        const Ints bit = takeLowestBit(&around);
        const Ints row = bit * 11 >> 5;
        const Ints stepX = bit - 3 * row - 1;
        const Ints stepY = row - 1;
        const Ints numbers = edgeNumbers(map, x + stepX, y + stepY, isFound);
        // Both edges get the same figures, so that they agree on their order.
        const EdgePixels other = unpackEdges(intsAt(map.features, numbers), 0, 0);
        const Floats apartX = toFloats(stepX) + (other.x - own.x);
        const Floats apartY = toFloats(stepY) + (other.y - own.y);
        const Floats cosine = own.normalX * other.normalX + own.normalY * other.normalY;
        const Floats meanX = 0.5f * (own.normalX + (cosine < 0 ? -other.normalX : other.normalX));
        const Floats meanY = 0.5f * (own.normalY + (cosine < 0 ? -other.normalY : other.normalY));
        const Floats along = meanX * apartY - meanY * apartX;
        const Floats aside = magnitudes(meanX * apartX + meanY * apartY);
        const Floats cost = magnitudes(along) + 0.5f * aside;
        const Ints isLike = isFound & ((map.hasPolarity ? cosine : magnitudes(cosine)) >= LINK_COSINE);
        const Ints isAhead = (along > 0) | ((along == 0) & (bit > 4));

        const Ints leads = isLike & isAhead & (cost < aheadCost);
        const Ints trails = isLike & !isAhead & (cost < behindCost);
        found = (Links){leads ? numbers : found.ahead, trails ? numbers : found.behind};
        aheadCost = leads ? cost : aheadCost;
        behindCost = trails ? cost : behindCost;
    }
    return found;
}

INLINE Ints areBreaks(EdgeMap map, EdgePixels own, Ints x, Ints y)
{
    const Ints isSteep = magnitudes(own.normalX) > magnitudes(own.normalY);
    const Ints major = isSteep ? y : x;
    Ints isBreak = major % ChainTile == 0;
    for (int step = -STRAIGHT_RUN; step <= STRAIGHT_RUN && orOf(isBreak); step += 2 * STRAIGHT_RUN) {
        const Floats slope =
            -(isSteep ? own.normalY : own.normalX) / ((isSteep ? own.normalX : own.normalY) + FLT_EPSILON);
        const Floats minor = (isSteep ? toFloats(x) + own.x : toFloats(y) + own.y) + slope * (float)step;
        isBreak &= makeProbes(map, isSteep, major + step, minor, (Floats)(0.5f)).bits != 0;
    }
    return isBreak;
}

KERNEL linkEdges(__constant Level* levels, int levelCount, __global const int* counts, __global const int* points,
                 __global const int* bits, __global const int* features, int hasPolarity, __global int* links)
{
    FOR_LIST (run, edgeRunCount(counts, levelCount, WIDTH)) {
        const int2 start = edgeRunAt(counts, run, WIDTH);
        const int index = start.x, first = start.y;
        const Level level = levels[index];
        const EdgeMap map = {bits, features, level, hasPolarity || index > 0};
        const Ints at = first + WIDE_NUMBERS < counts[index] ? LOAD(points + level.offset + first) : 0;
        const Ints x = at & 0xffff;
        const Ints y = at >> 16;
        const EdgePixels own = unpackEdges(LOAD(features + level.offset + first), 0, 0);
        // The blur mirrors the picture, which bends the normals at its border.
        const Ints around = edgesAround(map, x, y, (x > 1) & (y > 1) & (x < level.width - 2) & (y < level.height - 2));
        const Links near = nearestNeighbours(map, own, x, y, around);
        int ahead[WIDTH], behind[WIDTH];
        STORE(ahead, near.ahead);
        STORE(behind, areBreaks(map, own, x, y) ? -1 : near.behind);
#pragma unroll
        for (int i = 0; i < WIDTH; ++i)
            vstore2((int2)(ahead[i], behind[i]), level.offset + first + i, links);
    }
}
