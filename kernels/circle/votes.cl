// The accumulators for circle centres. `planes` describes one for each level, VoteMargin larger on every side. A team
// owns a tile of cells and looks for the edge pixels that reach it, so no two teams write the same cell.
#include "kernels/circle/bands.h"

// Rays advance in 128ths of a pixel, which makes them a hundredth shorter than their radius.
#define RAY_OFFSET(normal, offset, radius) ((((normal) * (offset) >> 7) + (normal) * (radius) + 64) >> 7)

// A centre is a sum of 3 x 3 cells, which a ray cannot step over. So from this radius on it casts two votes at every
// other one, odd or even as on a chessboard.
#define SPARSE_RADIUS 7
enum { DenseSteps = SPARSE_RADIUS - TinyRadius, RaySteps = DenseSteps + (EndRadius - SPARSE_RADIUS) / 2 };
#define STEP_RADIUS(step, parity)                                                                                      \
    ((step) < DenseSteps ? TinyRadius + (step) : SPARSE_RADIUS + 2 * ((step) - DenseSteps) + (parity))

INLINE uint stepVote(int step, int2 radii)
{
    const bool isWanted = STEP_RADIUS(step, 1) >= radii.x && STEP_RADIUS(step, 0) < radii.y;
    return isWanted ? bandVote(STEP_RADIUS(step, 0)) << (step >= DenseSteps) : 0;
}

#if CPU_VARIANT

// On one side of an edge pixel at `cell`.
INLINE void castRay(__global uint* block, ushort cell, char4 feature, short16 radii, const uint* stepVotes)
{
    const short16 x = ((short)((feature.x * feature.z >> 7) + 64) + (short)feature.x * radii) >> 7;
    const short16 y = ((short)((feature.y * feature.z >> 7) + 64) + (short)feature.y * radii) >> 7;
    // Volatile, or the compiler would pull the cells out of the vector one by one, which is slower than memory.
    volatile ushort16 cells = cell + as_ushort16(y * (short)VoteBlockWidth + x);
#pragma unroll
    for (int step = 0; step < RaySteps; ++step)
        block[((volatile ushort*)&cells)[step]] += stepVotes[step];
}

// The block's cell (VoteHalo, VoteHalo) is the first pixel of `voters`.
INLINE void voteInBlock(__global const uint* bits, __global const char4* features, Level level, Tile voters,
                        int polarity, int2 radii, __global uint* block)
{
    const short16 stepRadii[2] = {convert_short16(STEP_RADIUS(LANE_NUMBERS, 0)),
                                  convert_short16(STEP_RADIUS(LANE_NUMBERS, 1))};
    uint stepVotes[RaySteps];
    for (int step = 0; step < RaySteps; ++step)
        stepVotes[step] = stepVote(step, radii);
    for (int left = voters.left; left < voters.right; left += 32) {
        for (int y = voters.top; y < voters.bottom; ++y) {
            const int word = left / 32 * level.height + y;
            const int firstCell = (y - voters.top + VoteHalo) * VoteBlockWidth + left - voters.left + VoteHalo;
            __global const char4* feature = features + bits[level.firstEdges + word];
            for (uint found = bits[level.rowBits + word]; found; found &= found - 1, ++feature) {
#pragma unroll
                for (int side = -1; side <= 1; side += 2) {
                    if (polarity != side && hasNormal(*feature))
                        castRay(block, firstCell + lowestBit(found), *feature,
                                stepRadii[(lowestBit(found) + y) & 1] * (short)side, stepVotes);
                }
            }
        }
    }
}

// Moves the block on by VoterColumns, and writes the columns that leave it to the tile.
INLINE void slideBlock(__global uint* block, Tile voters, Level plane, Tile tile, __global uint* votes)
{
    const int2 corner = (int2)(voters.left, voters.top) + VoteMargin - VoteHalo;
    for (int y = tile.top; y < tile.bottom; ++y) {
        __global uint* row = block + (y - corner.y) * VoteBlockWidth;
        for (int x = max(corner.x, 0); x < min(corner.x + VoterColumns, plane.width); x += 4)
            vstore4(vload4(0, row + x - corner.x), 0, votes + pixelIndex(plane, x, y));
#pragma unroll
        for (int i = 0; i < VoteBlockWidth; i += 8)
            vstore8(i < 2 * VoteHalo ? vload8(0, row + VoterColumns + i) : (uint8)(0), 0, row + i);
    }
}

#else

INLINE void castRay(__local uint* cells, Tile tile, int2 cell, char4 feature, int side, int2 radii)
{
#pragma unroll
    for (int step = 0; step < RaySteps; ++step) {
        const int radius = STEP_RADIUS(step, (cell.x + cell.y) & 1);
        const uint x = cell.x - tile.left + RAY_OFFSET(feature.x, feature.z, side * radius);
        const uint y = cell.y - tile.top + RAY_OFFSET(feature.y, feature.z, side * radius);
        if (x < GpuVoteTile && y < GpuVoteTile && stepVote(step, radii))
            atomic_add(&cells[y * GpuVoteTile + x], stepVote(step, radii));
    }
}

#endif

// Each edge pixel votes along its normal. `blocks` has room for a block for each team of the CPU variant.
KERNEL voteAlongNormals(__global const uint* bits, __global const char4* features, __constant Level* levels,
                        __constant Level* planes, CircleRange range, __global uint* blocks, __global uint* votes)
{
    const int index = teamLevel(planes);
    const Level level = levels[index];
    const Level plane = planes[index];
    const Tile tile = voteTile(plane);
    const int2 radii = levelRadii(range, index);
    const int tolerance = min(radii.y + 2, (int)VoteHalo);
    const Tile voters = {max(tile.left - VoteMargin - tolerance, 0), max(tile.top - VoteMargin - tolerance, 0),
                         min(tile.right - VoteMargin + tolerance, level.width),
                         min(tile.bottom - VoteMargin + tolerance, level.height)};
#if CPU_VARIANT
    __global uint* block = blocks + TEAM * VoteBlockCells;
    for (int i = 0; i < VoteBlockWidth * (tile.bottom - tile.top + 4 * VoteHalo); ++i)
        block[i] = 0;
    for (int left = 0; left + VoteMargin - VoteHalo < plane.width; left += VoterColumns) {
        const Tile columns = {left, voters.top, min(left + VoterColumns, level.width), voters.bottom};
        voteInBlock(bits, features, level, columns, range.polarity, radii, block);
        slideBlock(block, columns, plane, tile, votes);
    }
#else
    // Edge pixels are sparse, so they are queued first to keep all lanes voting.
    enum { VoterSide = GpuVoteTile + 2 * (EndRadius + 1), QueueRows = VoterSide / 2 };
    __local uint cells[GpuVoteTile * GpuVoteTile];
    __local ushort queue[VoterSide * QueueRows];
    __local int queued[2];
    FOR_LANES (i, GpuVoteTile * GpuVoteTile)
        cells[i] = 0;
    FOR_LANES (i, 2)
        queued[i] = 0;
    for (int part = 0; part < 2; ++part) {
        TEAM_SYNC();
        const int top = voters.top + part * QueueRows;
        const Tile rows = {voters.left, top, voters.right, min(top + QueueRows, voters.bottom)};
        FOR_LANES (task, (VoterSide / 32 + 2) * QueueRows) {
            const int left = (voters.left & ~31) + task / QueueRows * 32;
            const int y = top + task % QueueRows;
            if (left >= rows.right || y >= rows.bottom)
                continue;
            uint found = bits[level.rowBits + left / 32 * level.height + y];
            found &= UINT_MAX << max(rows.left - left, 0) & UINT_MAX >> max(left + 32 - rows.right, 0);
            for (int slot = atomic_add(&queued[part], popcount(found)); found; found &= found - 1)
                queue[slot++] = (left + lowestBit(found) - voters.left) | (y - top) << 8;
        }
        TEAM_SYNC();
        FOR_LANES (task, 2 * queued[part]) {
            const int x = voters.left + (queue[task >> 1] & 255);
            const int y = top + (queue[task >> 1] >> 8);
            const int side = task & 1 ? 1 : -1;
            const int word = x / 32 * level.height + y;
            const uint before = bits[level.rowBits + word] & ((1u << x % 32) - 1);
            const char4 feature = features[bits[level.firstEdges + word] + popcount(before)];
            if (range.polarity != side && hasNormal(feature))
                castRay(cells, tile, (int2)(x, y) + VoteMargin, feature, side, radii);
        }
    }
    TEAM_SYNC();
    FOR_TILE (tile, x, y)
        votes[pixelIndex(plane, x, y)] = cells[(y - tile.top) * GpuVoteTile + x - tile.left];
#endif
}

// The edge pixels on one ring round each of 16 centres in a row.
INLINE uchar16 countRing(__global const uchar* edges, Level level, int2 centre, __global const char2* offsets,
                         int count)
{
    uchar16 total = 0;
    for (int i = 0; i < count; ++i) {
        const int2 at = centre + convert_int2(offsets[i]);
        if (at.x > -16 && at.x < level.width && (uint)at.y < (uint)level.height)
            total -= vload16(0, edges + pixelIndex(level, at.x, at.y));
    }
    return total;
}

// The classic vote round the whole circle, turned inside out: each cell counts the edge pixels on each ring around it,
// and keeps the best share of each band. Ring r is offsets[starts[r]] up to offsets[starts[r + 1]]. `full` is what a
// complete ring earns.
KERNEL voteRoundRings(__global const uchar* edges, __global const char2* offsets, __constant int* starts,
                      __constant Level* levels, __constant Level* planes, CircleRange range, struct CentreLimits full,
                      __global uint* votes)
{
    const int index = teamLevel(planes);
    const Level level = levels[index];
    const Level plane = planes[index];
    const Tile tile = voteTile(plane);
    // Rings cost in proportion to their size, so level 0 leaves its large band to the small one of level 1.
    const int2 radii = min(levelRadii(range, index), (int2)(index ? EndRadius : LargeRadius));
    const int across = (tile.right - tile.left + 15) / 16;
    FOR_LANES (task, across * (tile.bottom - tile.top)) {
        const int2 cell = (int2)(tile.left + task % across * 16, tile.top + task / across);
        int16 sum = 0;
        int16 best = 0;
        int16 inner = 0;
        for (int radius = radii.x; radius < radii.y; ++radius) {
            const int count = starts[radius + 1] - starts[radius];
            const int16 ring =
                convert_int16(countRing(edges, level, cell - VoteMargin, offsets + starts[radius], count));
            // An outline between two rings lies partly on each.
            const int earned = radius < SmallRadius ? full.tiny : radius < LargeRadius ? full.small : full.large;
            best = max(best, min(ring + inner, (int16)(count)) * (earned * 1024 / count) >> 10);
            inner = ring;
            if (radius + 1 == radii.y || BAND_SHIFT(radius + 1) != BAND_SHIFT(radius)) {
                sum += best << BAND_SHIFT(radius);
                best = 0;
            }
        }
        vstore16(as_uint16(sum), 0, votes + pixelIndex(plane, cell.x, cell.y));
    }
}
