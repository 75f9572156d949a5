// The accumulators for circle centres. `planes` describes one for each level, VoteMargin larger on every side. A team
// owns a tile of cells and looks for the edge pixels that reach it, so no two teams write the same cell.
#include "circle_bands.h"

// Rays advance in 128ths of a pixel, which makes them a hundredth shorter than their radius.
#define RAY_OFFSET(normal, offset, radius) ((((normal) * (offset) >> 7) + (normal) * (radius) + 64) >> 7)

#if CPU_SHAPE

// Columns of edge pixels that vote together, so that the cells they reach stay in the first-level cache.
#define VOTER_COLUMNS 96

// Votes for the radii from `first` up to `end`, at most 16, on one side of an edge pixel at `cell`.
INLINE void castVotes(__global uint* votes, Level plane, Tile tile, bool mayMiss, int2 cell, char4 feature, int side,
                      int first, int end)
{
    const int16 radii = LANE_NUMBERS + first;
    const short16 steps = convert_short16(radii) * (short)side;
    const short16 start = (short16)(feature.z);
    const int16 x =
        cell.x + convert_int16((((short)feature.x * start >> 7) + (short)feature.x * steps + (short)64) >> 7);
    const int16 y =
        cell.y + convert_int16((((short)feature.y * start >> 7) + (short)feature.y * steps + (short)64) >> 7);
    int indices[16];
    vstore16(plane.offset + y * plane.stride + x, 0, indices);
    if (mayMiss) {
        const int16 hits = (x >= 0) & (x < plane.width) & (y >= tile.top) & (y < tile.bottom) & (radii < end);
        for (uint bits = byteBits(convert_uchar16(hits)); bits; bits &= bits - 1)
            votes[indices[lowestBit(bits)]] += bandVote(first + lowestBit(bits));
        return;
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        if (i < end - first)
            votes[indices[i]] += bandVote(first + i);
    }
}

INLINE void castRay(__global uint* votes, Level plane, Tile tile, int2 cell, char4 feature, int side, int2 radii)
{
    const int2 last = cell + (side * (radii.y + 1) * convert_int2(feature.xy) >> 7);
    const int2 low = min(cell, last) - 2;
    const int2 high = max(cell, last) + 2;
    if (high.y < tile.top || low.y >= tile.bottom)
        return;
    const bool mayMiss = low.x < 0 || high.x >= plane.width || low.y < tile.top || high.y >= tile.bottom;
    // The usual cases have constant radii, which unroll into plain additions.
    if (!mayMiss && radii.x == TinyRadius && radii.y == LargeRadius)
        castVotes(votes, plane, tile, false, cell, feature, side, TinyRadius, LargeRadius);
    else if (!mayMiss && radii.x == SmallRadius && radii.y == EndRadius) {
        castVotes(votes, plane, tile, false, cell, feature, side, SmallRadius, LargeRadius);
        castVotes(votes, plane, tile, false, cell, feature, side, LargeRadius, EndRadius);
    } else
        for (int first = radii.x; first < radii.y; first += 16)
            castVotes(votes, plane, tile, mayMiss, cell, feature, side, first, radii.y);
}

#else

INLINE void castRay(__local uint* cells, Tile tile, int2 cell, char4 feature, int side, int2 radii)
{
    for (int radius = radii.x; radius < radii.y; ++radius) {
        const uint x = cell.x - tile.left + RAY_OFFSET(feature.x, feature.z, side * radius);
        const uint y = cell.y - tile.top + RAY_OFFSET(feature.y, feature.z, side * radius);
        if (x < GpuVoteTile && y < GpuVoteTile)
            atomic_add(&cells[y * GpuVoteTile + x], bandVote(radius));
    }
}

#endif

// Each edge pixel votes along its normal.
KERNEL voteAlongNormals(__global const uchar* edges, __global const char4* features, __constant Level* levels,
                        __constant Level* planes, CircleRange range, __global uint* votes)
{
    const int index = teamLevel(planes);
    const Level level = levels[index];
    const Level plane = planes[index];
    const Tile tile = voteTile(plane);
    const int2 radii = levelRadii(range, index);
    const int reach = radii.y + 1;
    const Tile voters = {max(tile.left - VoteMargin - reach, 0), max(tile.top - VoteMargin - reach, 0),
                         min(tile.right - VoteMargin + reach, level.width),
                         min(tile.bottom - VoteMargin + reach, level.height)};
#if CPU_SHAPE
    for (int i = pixelIndex(plane, 0, tile.top); i < pixelIndex(plane, 0, tile.bottom); ++i)
        votes[i] = 0;
    for (int column = 0; column < level.width; column += VOTER_COLUMNS) {
        for (int y = voters.top; y < voters.bottom; ++y) {
            for (int left = column; left < min(column + VOTER_COLUMNS, level.width); left += 32) {
                __global const uchar* row = edges + pixelIndex(level, left, y);
                for (uint bits = byteBits(vload16(0, row)) | byteBits(vload16(1, row)) << 16; bits; bits &= bits - 1) {
                    const int x = left + lowestBit(bits);
                    const char4 feature = features[pixelIndex(level, x, y)];
                    for (int side = -1; side <= 1 && hasNormal(feature); side += 2) {
                        if (range.polarity != side)
                            castRay(votes, plane, tile, (int2)(x, y) + VoteMargin, feature, side, radii);
                    }
                }
            }
        }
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
        FOR_TILE (rows, x, y) {
            if (edges[pixelIndex(level, x, y)])
                queue[atomic_inc(&queued[part])] = (x - voters.left) | (y - top) << 8;
        }
        TEAM_SYNC();
        FOR_LANES (task, 2 * queued[part]) {
            const int x = voters.left + (queue[task >> 1] & 255);
            const int y = top + (queue[task >> 1] >> 8);
            const int side = task & 1 ? 1 : -1;
            const char4 feature = features[pixelIndex(level, x, y)];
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
    const int2 radii = levelRadii(range, index);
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
