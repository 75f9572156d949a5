// Prepares edges and votes for the eye, at the size at which they are shown. Outputs have packed rows.
#include "kernels/common/features.h"
#include "kernels/views/shared.h"

typedef struct PlaneLayout PlaneLayout;
typedef struct VoteStatistics VoteStatistics;

// Shares each edge pixel among the four smaller pixels around it, so that a thin line keeps an even weight at any
// angle. `shown` starts at zero.
KERNEL shrinkEdges(__global const uint* points, __global const int* counts, Level level, int index, int2 size,
                   __global int* shown)
{
    const float2 scale = convert_float2(size) / (float2)(level.width, level.height);
    const float weight = 1.3f * ShownWhite * min(scale.x, scale.y);
    FOR_LIST (i, counts[index]) {
        const float2 at = (convert_float2(unpackPoint(points[level.offset + i])) + 0.5f) * scale - 0.5f;
        for (int corner = 0; corner < 4; ++corner) {
            const int2 pixel = convert_int2(floor(at)) + (int2)(corner & 1, corner >> 1);
            const float2 share = 1.0f - fabs(at - convert_float2(pixel));
            // Squared, since the renderer takes a root.
            const float2 tent = share * share;
            if ((uint)pixel.x < (uint)size.x && (uint)pixel.y < (uint)size.y)
                atomic_add(&shown[pixel.y * size.x + pixel.x], nearest(weight * tent.x * tent.y));
        }
    }
}

// Sums the votes within `spread` cells, weighted by a tent. Rows are packed.
KERNEL spreadVotes(__global const int* votes, int2 size, int spread, int2 step, __global int* sums)
{
    const Tile tile = teamTile(size.x, size.y);
    FOR_TILE (tile, x, y) {
        int sum = 0;
        for (int i = -spread; i <= spread; ++i) {
            const int2 at = (int2)(x, y) + i * step;
            if ((uint)at.x < (uint)size.x && (uint)at.y < (uint)size.y)
                sum += (spread + 1 - max(i, -i)) * votes[at.y * size.x + at.x];
        }
        sums[y * size.x + x] = sum;
    }
}

// Keeps the most votes under each pixel, so that no peak falls between two. `statistics` starts at zero.
KERNEL poolVotes(__global const int* votes, PlaneLayout plane, int2 size, int measures, __global int* pooled,
                 __global VoteStatistics* statistics)
{
    __local int maximum;
    __local int count;
    __local int logarithms;
    if (LANE == 0)
        maximum = count = logarithms = 0;
    TEAM_SYNC();
    const Tile tile = teamTile(size.x, size.y);
    int3 own = 0;
    FOR_TILE (tile, x, y) {
        const int right = (long)(x + 1) * plane.width / size.x;
        const int bottom = (long)(y + 1) * plane.height / size.y;
        int best = 0;
        for (int column = (long)x * plane.width / size.x; column < right; ++column) {
            for (int row = (long)y * plane.height / size.y; row < bottom; ++row)
                best = max(best, votes[plane.offset + column * plane.xStep + row * plane.yStep]);
        }
        pooled[y * size.x + x] = best;
        // A float's exponent and first bits are its logarithm, near enough, and the same on every device.
        if (best > 0)
            own = (int3)(max(own.x, best), own.y + 1, own.z + (as_int((float)best) >> 21) - 127 * 4);
    }
    TEAM_MAX(&maximum, own.x);
    TEAM_ADD(&count, own.y);
    TEAM_ADD(&logarithms, own.z);
    TEAM_SYNC();
    if (LANE == 0 && measures) {
        atomic_max(&statistics->maximum, maximum);
        atomic_add(&statistics->count, count);
        atomic_add(&statistics->quarterOctaves, logarithms);
    }
}

// Shows votes as (votes / peak) ^ power.
typedef struct {
    float peakOctaves;
    float power;
} Tone;

// The power shows the typical cell with `typicalShare` of the peak's brightness, be it a lone vote on a clean picture
// or the clutter of a photo. Without a share the scale is linear, and ends at `minPeak`.
INLINE Tone toneOf(__global const VoteStatistics* statistics, int minPeak, float typicalShare)
{
    if (typicalShare <= 0)
        return (Tone){log2((float)minPeak), 1.0f};
    const float peak = log2((float)max(statistics->maximum, max(minPeak, 1)));
    const float typical = statistics->quarterOctaves / (4.0f * max(statistics->count, 1));
    return (Tone){peak, clamp(log2(typicalShare) / min(typical - peak, -0.1f), 0.15f, 1.0f)};
}

// Squared, since the renderer takes a root.
INLINE float toned(int votes, Tone tone)
{
    return votes > 0 ? ShownWhite * exp2(2.0f * tone.power * min(log2((float)votes) - tone.peakOctaves, 0.0f)) : 0.0f;
}

KERNEL toneVotes(__global const int* pooled, __global const VoteStatistics* statistics, int minPeak, float typicalShare,
                 int2 size, __global int* shown)
{
    const Tone tone = toneOf(statistics, minPeak, typicalShare);
    const Tile tile = teamTile(size.x, size.y);
    FOR_TILE (tile, x, y)
        shown[y * size.x + x] = nearest(toned(pooled[y * size.x + x], tone));
}

// A peak is a single pixel of a shrunken picture, and would be overlooked without a glow.
KERNEL addGlow(__global const int* pooled, __global const VoteStatistics* statistics, int minPeak, float typicalShare,
               int2 size, __global int* shown)
{
    enum { Reach = 2 };
    const Tone tone = toneOf(statistics, minPeak, typicalShare);
    const float minimum = 0.35f * exp2(tone.peakOctaves);
    const Tile tile = teamTile(size.x, size.y);
    FOR_TILE (tile, x, y) {
        if (pooled[y * size.x + x] < minimum)
            continue;
        const float own = toned(pooled[y * size.x + x], tone);
        for (int row = max(y - Reach, 0); row <= min(y + Reach, size.y - 1); ++row) {
            for (int column = max(x - Reach, 0); column <= min(x + Reach, size.x - 1); ++column) {
                const int squared = (column - x) * (column - x) + (row - y) * (row - y);
                atomic_max(&shown[row * size.x + column], nearest(own * (1.0f - squared / 7.0f)));
            }
        }
    }
}
