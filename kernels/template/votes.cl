// The generalised Hough transform (Ballard, 1981), gathered instead of scattered, so that it needs no atomics and a CPU
// sums a vector of cells at once. Edges mark their direction in the cells round them, as in LINE-MOD (Hinterstoisser et
// al., 2012), and then
//
//     votes(cell, angle) = sum over the R-table's row for that angle of response[direction][cell + offset].
//
// A response is 2 beside an edge that faces that way and 1 near one. Its low byte is for the template's own contrast
// and its high byte for the reverse, so one sum counts both. A cell of the accumulator holds twice the larger count,
// plus 1 if that is the reversed one.
#include "kernels/common/features.h"
#include "kernels/template/shared.h"

typedef struct TemplatePass TemplatePass;
typedef struct TemplateFit TemplateFit;

#if CPU_VARIANT
#define CELLS 16
#define RUN VoteRun
typedef ushort16 Cells;
#define CELLS_AT(pointer) VECTOR_AT(__global, ushort16, pointer)
#define MARKS_AT(pointer, shift) convert_ushort16(vload16(0, pointer) >> (shift))
#define STORE_VOTES(pointer, values) (BYTES_AT(pointer) = convert_uchar16(values))
#else
#define CELLS 1
#define RUN 1
typedef ushort Cells;
#define CELLS_AT(pointer) (*(pointer))
#define MARKS_AT(pointer, shift) ((ushort)(*(pointer) >> (shift)))
#define STORE_VOTES(pointer, values) (*(pointer) = (uchar)(values))
#endif

// Which 32nd of a turn holds the normal. The factors are the tangents of those within an octant.
INLINE int halfDirectionOf(char4 feature)
{
    const int across = abs(feature.x), down = abs(feature.y);
    const int rise = 1000 * min(across, down), run = max(across, down);
    int part = (rise > 199 * run) + (rise > 414 * run) + (rise > 668 * run);
    part = down > across ? 7 - part : part;
    part = feature.x < 0 ? 15 - part : part;
    return feature.y < 0 ? 31 - part : part;
}

INLINE uint turnedBits(uint bits, int by)
{
    bits <<= by & (TemplateDirections - 1);
    return (bits | bits >> TemplateDirections) & 0xffff;
}

// The low half of a mark has the three nearest directions, in 3 x 3 cells. The high half has two, in 2 x 2. `marks`
// must start at zero.
KERNEL markDirections(__global const uint* points, __global const int* counts, __global const char4* features,
                      Level level, int hasPolarity, TemplatePass pass, __global uint* marks)
{
    FOR_LIST (item, counts[pass.votingLevel]) {
        const char4 feature = features[level.offset + item];
        if (!hasNormal(feature))
            continue;
        const int part = halfDirectionOf(feature);
        const uint bothWays = hasPolarity ? 1 : 0x101;
        const uint near = turnedBits(7 * bothWays, (part + 1) / 2 - 1);
        const uint beside = turnedBits(3 * bothWays, part / 2) << TemplateDirections;
        const int2 pixel = unpackPoint(points[level.offset + item]);
        const float2 at = featurePosition(feature, pixel.x, pixel.y) * pass.perCell + (float)pass.margin;
        for (int y = nearest(at.y) - 1; y <= nearest(at.y) + 1; ++y) {
            for (int x = nearest(at.x) - 1; x <= nearest(at.x) + 1; ++x)
                atomic_or(marks + y * pass.stride + x, fabs(x - at.x) < 1 && fabs(y - at.y) < 1 ? near | beside : near);
        }
    }
}

INLINE Cells responseOf(Cells bits, int direction)
{
    return (Cells)(bits >> direction | bits << (TemplateDirections - direction) % TemplateDirections) & (Cells)(0x101);
}

KERNEL respond(__global const uint* marks, int planeSize, __global ushort* responses)
{
    FOR_LIST (item, planeSize / CELLS) {
        const Cells near = MARKS_AT(marks + item * CELLS, 0);
        const Cells beside = MARKS_AT(marks + item * CELLS, TemplateDirections);
#pragma unroll
        for (int direction = 0; direction < TemplateDirections; ++direction)
            CELLS_AT(responses + direction * planeSize + item * CELLS) =
                responseOf(near, direction) + responseOf(beside, direction);
    }
}

// Element (row * angles + angle) * columns + column of `votes` is a cell.
KERNEL votePoses(__global const ushort* responses, __global const int* table, TemplatePass pass, __global uchar* votes)
{
    const int runs = pass.columns / RUN;
    FOR_LIST (item, pass.rows * pass.angles * runs) {
        const int line = item / runs;
        __global const int* offsets = table + (pass.firstRow + line % pass.angles) * TableRow;
        __global const ushort* origin = responses + line / pass.angles * pass.stride + item % runs * RUN;
        Cells sums[RUN / CELLS] = {0};
        for (int voter = 0; voter < pass.voters; ++voter) {
#pragma unroll
            for (int part = 0; part < RUN / CELLS; ++part)
                sums[part] += CELLS_AT((__global ushort*)origin + offsets[voter] + part * CELLS);
        }
#pragma unroll
        for (int part = 0; part < RUN / CELLS; ++part) {
            const Cells own = (Cells)(sums[part] << 1) & (Cells)(255);
            const Cells reversed = (Cells)(sums[part] >> 7) | (Cells)(1);
            STORE_VOTES(votes + item * RUN + part * CELLS, reversed > own + (Cells)(1) ? reversed : own);
        }
    }
}

// Among its 26 neighbours. Of equal ones, the first is the peak.
INLINE bool isPeak(__global const uchar* votes, TemplatePass pass, int column, int row, int angle)
{
    const int own = (row * pass.angles + angle) * pass.columns + column;
    for (int turn = 0; turn < 3; ++turn) {
        const int beside = angle + (turn == 2 ? -1 : turn);
        if (!pass.anglesWrap && (uint)beside >= (uint)pass.angles)
            continue;
        for (int y = max(row - 1, 0); y <= min(row + 1, pass.rows - 1); ++y) {
            const int line = (y * pass.angles + (beside + pass.angles) % pass.angles) * pass.columns;
            for (int other = line + max(column - 1, 0); other <= line + min(column + 1, pass.columns - 1); ++other) {
                if (votes[other] + (other < own) > votes[own])
                    return false;
            }
        }
    }
    return true;
}

// Bit i says whether cell i of this run of 16 is no lower than those at `step` before and after it.
INLINE uint topsBetween(__global const uchar* run, int step, bool hasBefore, bool hasAfter)
{
    const uchar16 own = vload16(0, run);
    return byteBits(as_uchar16(own >= max(vload16(0, run - hasBefore * step), vload16(0, run + hasAfter * step))));
}

// Lists the peaks that have `minShare` of the votes which edges of any direction, as dense as those there, would not
// give.
KERNEL listPoses(__global const uchar* votes, __global const uint* marks, __global const int* table,
                 __global const float2* turns, TemplatePass pass, int passNumber, float minShare, int capacity,
                 __global int* seeds)
{
    const int fullVotes = 4 * pass.voters;
    const uchar minVotes = nearest(minShare * fullVotes);
    FOR_LIST (item, pass.rows * pass.angles * pass.columns / 16) {
        uint strong = byteBits(as_uchar16(vload16(item, votes) >= minVotes));
        if (!strong)
            continue;
        const int line = item * 16 / pass.columns;
        const int first = item * 16 - line * pass.columns;
        const int row = line / pass.angles;
        const int angle = line - row * pass.angles;
        // Most strong cells lie on a slope, which whole runs can be tested for.
        __global const uchar* run = votes + item * 16;
        strong &= topsBetween(run, pass.columns, angle > 0, angle + 1 < pass.angles) &
                  topsBetween(run, pass.angles * pass.columns, row > 0, row + 1 < pass.rows) &
                  topsBetween(run, 1, first > 0, first + 16 < pass.columns);
        for (; strong; strong &= strong - 1) {
            const int cell = item * 16 + lowestBit(strong);
            const int column = first + lowestBit(strong);
            if (!isPeak(votes, pass, column, row, angle))
                continue;

            __global const int* offsets = table + (pass.firstRow + angle) * TableRow + MaxVoters;
            int marked = 0;
            for (int voter = 0; voter < pass.voters; ++voter)
                marked += popcount(marks[row * pass.stride + column + offsets[voter]]);
            const float byChance = marked * (2.0f / TemplateDirections);
            if (votes[cell] - byChance < minShare * (fullVotes - byChance))
                continue;

            const float2 place = ((float2)(column, row) * pass.cell + 0.5f) * (float)(1 << pass.votingLevel) - 0.5f;
            const float2 turn = turns[pass.firstRow + angle];
            const TemplateFit seed = {{place.x, place.y, turn.x, turn.y}, passNumber, votes[cell] & 1 ? -1 : 1};
            APPEND(TemplateFit, seeds, capacity, seed);
        }
    }
}

// For the view: raises each pixel to the percentage of the votes that its cell has at its best angle.
KERNEL drawPoses(__global const uchar* votes, TemplatePass pass, int2 size, __global int* picture)
{
    const Tile tile = teamTile(size.x, size.y);
    FOR_TILE (tile, x, y) {
        const float2 at = (((float2)(x, y) + 0.5f) * (1.0f / (1 << pass.votingLevel)) - 0.5f) * pass.perCell;
        const int column = clamp(nearest(at.x), 0, pass.columns - 1);
        const int row = clamp(nearest(at.y), 0, pass.rows - 1);
        int best = 0;
        for (int angle = 0; angle < pass.angles; ++angle)
            best = max(best, (int)votes[(row * pass.angles + angle) * pass.columns + column]);
        picture[y * size.x + x] = max(picture[y * size.x + x], 25 * (best & ~1) / pass.voters);
    }
}
