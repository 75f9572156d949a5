// Lists peaks of the line accumulator, in no particular order. The list's notes are the vote threshold and the
// number of edge pixels.
#include "kernels/common/team.h"
#include "kernels/line/shared.h"

typedef struct LineGrid LineGrid;
typedef struct LinePeak LinePeak;

// Chance gives a raw line the votes of edge pixels spread uniformly, plus so many standard deviations and votes. That
// is wide, because they come in runs and because very many lines are tried.
#define CHANCE_SPREAD 12.0f
#define CHANCE_MARGIN 20

// OpenCV's rule. A negative threshold means automatic; each point then adds `perPoint` to what a cell expects.
KERNEL findPeaks(__global const int* votes, LineGrid grid, int threshold, int held, __global const int* pointCounts,
                 float perPoint, int capacity, __global int* peaks)
{
    const float expected = pointCounts[0] * perPoint;
    if (threshold < 0)
        threshold = (int)steadied((int)(expected + CHANCE_SPREAD * sqrt(expected)) + CHANCE_MARGIN, held);
    if (get_global_id(0) == 0) {
        peaks[1] = threshold;
        peaks[2] = pointCounts[0];
    }
    const Tile tile = teamTile(grid.bins, grid.angles);
    FOR_TILE (tile, bin, angle) {
        __global const int* cell = votes + angle * grid.bins + bin;
        const int count = *cell;
        if (count > threshold && (bin == 0 || count > cell[-1]) && (bin == grid.bins - 1 || count >= cell[1]) &&
            (angle == 0 || count > cell[-grid.bins]) && (angle == grid.angles - 1 || count >= cell[grid.bins]))
            APPEND(LinePeak, peaks, capacity, ((LinePeak){count, angle, bin}));
    }
}

// Of equal cells, the first in reading order wins.
INLINE bool isHighest(__global const int* votes, LineGrid grid, int angle, int bin)
{
    const int own = angle * grid.bins + bin;
    for (int j = max(angle - 1, 0); j <= min(angle + 1, grid.angles - 1); ++j) {
        for (int i = max(bin - 1, 0); i <= min(bin + 1, grid.bins - 1); ++i) {
            const int other = j * grid.bins + i;
            if (votes[other] + (other < own) > votes[own])
                return false;
        }
    }
    return true;
}

// The mean of the cells up to 2 ASIDE pixels to either side of a peak, but for its neighbours.
INLINE int backgroundOf(__global const int* row, LineGrid grid, int bin, float rhoStep)
{
    int sum = 0;
    for (int i = 1; i <= ASIDE; ++i) {
        const int bins = max(nearest(2 * i / rhoStep), 2);
        sum += row[max(bin - bins, 0)] + row[min(bin + bins, grid.bins - 1)];
    }
    return sum / (2 * ASIDE);
}

// Where to start fitting, in the gated accumulator, at the angles that `isWanted`: peaks of over twice the votes that
// a cell expects.
KERNEL findCandidates(__global const int* votes, LineGrid grid, float rhoStep, __global const uchar* isWanted,
                      __global const int* pointCounts, int level, float perPoint, int capacity, __global int* peaks)
{
    const int minimum = 1 + (int)(2.0f * pointCounts[level] * perPoint * rhoStep);
    const Tile tile = teamTile(grid.bins, grid.angles);
    FOR_TILE (tile, bin, angle) {
        __global const int* row = votes + angle * grid.bins;
        if (row[bin] > minimum && isWanted[angle] && isHighest(votes, grid, angle, bin))
            APPEND(LinePeak, peaks, capacity,
                   ((LinePeak){row[bin], angle, bin, max(row[bin] - backgroundOf(row, grid, bin, rhoStep), 0)}));
    }
}

// One team keeps the `wanted` most prominent peaks and those that tie with the last, so the order of the list does not
// matter.
KERNEL keepHighest(__global const int* peaks, int wanted, int capacity, __global int* kept)
{
    enum { Bins = 1024, Group = 32 };
    __local int counts[Bins];
    __local int groups[Bins / Group];
    __local int cut;
    FOR_LANES (i, Bins)
        counts[i] = 0;
    TEAM_SYNC();
    FOR_LANES (i, peaks[0])
        TEAM_ADD(&counts[min(LIST_ITEMS(LinePeak, peaks)[i].prominence, Bins - 1)], 1);
    TEAM_SYNC();
    FOR_LANES (group, Bins / Group) {
        int sum = 0;
        for (int i = 0; i < Group; ++i)
            sum += counts[group * Group + i];
        groups[group] = sum;
    }
    TEAM_SYNC();
    if (LANE == 0) {
        int votes = Bins;
        int above = 0;
        for (; votes > Group && above + groups[votes / Group - 1] < wanted; votes -= Group)
            above += groups[votes / Group - 1];
        while (above < wanted && votes > 0)
            above += counts[--votes];
        cut = votes;
    }
    TEAM_SYNC();
    FOR_LANES (i, peaks[0]) {
        if (LIST_ITEMS(LinePeak, peaks)[i].prominence >= cut)
            APPEND(LinePeak, kept, capacity, LIST_ITEMS(LinePeak, peaks)[i]);
    }
}
