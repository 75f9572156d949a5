// Lists the edges from which each round of tracing starts, and clears what the rounds share. Round r's seeds start at
// seeds[ListHeader + r * capacity], and seeds[r] counts them.
#include "kernels/common/features.h"
#include "kernels/segment/shared.h"

// A team reserves room for the seeds among this many edges at once.
#define BATCH 256

// By the major coordinate. The phases put seeds on both ends of every strip.
INLINE int roundOf(int major)
{
    return major % 32 == 0 ? 0 : major % 8 == 7 ? 1 : major % 8 == 3 ? 2 : SegmentRounds;
}

KERNEL listSeeds(__global const uint* points, __global const char4* features, __global const int* counts, Level level,
                 int index, __global int* bids, __global uchar* taken, int cellCount, __global int* heads, int capacity,
                 __global int* seeds)
{
    __local int queues[SegmentRounds + 1][BATCH];
    __local int queued[SegmentRounds + 1];
    __local int reserved[SegmentRounds];
    FOR_LIST (i, cellCount)
        heads[i] = 0;
    const int end = level.offset + counts[index];
    for (int start = level.offset + TEAM * BATCH; start < end; start += TEAM_COUNT * BATCH) {
        FOR_LANES (round, SegmentRounds + 1)
            queued[round] = 0;
        TEAM_SYNC();
        FOR_LANES (i, min(BATCH, end - start)) {
            const int number = start + i;
            bids[number] = 0;
            taken[number] = 0;
            const int round = roundOf(points[number] >> 16 * isSteepAt(features[number]) & 0xffff);
            queues[round][TEAM_NEXT(&queued[round])] = number;
        }
        TEAM_SYNC();
        FOR_LANES (round, SegmentRounds)
            reserved[round] = ListHeader + round * capacity + atomic_add(&seeds[round], queued[round]);
        TEAM_SYNC();
        for (int round = 0; round < SegmentRounds; ++round) {
            FOR_LANES (i, queued[round])
                seeds[reserved[round] + i] = queues[round][i];
        }
        TEAM_SYNC();
    }
}
