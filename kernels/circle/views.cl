// Full-size pictures of the circle votes, with packed rows.
#include "kernels/circle/bands.h"

// Each full-size pixel's best votes over the levels and bands, as a percentage of what a centre needs.
KERNEL flattenVotes(__global const uint* votes, __constant Level* planes, int levelCount, struct CentreLimits limits,
                    int2 size, __global int* flat)
{
    const Tile tile = teamTile(size.x, size.y);
    const float3 scale = 900.0f / (float3)(limits.tiny, limits.small, limits.large);
    FOR_TILE (tile, x, y) {
        float best = 0;
        for (int index = 0; index < levelCount; ++index) {
            const Level plane = planes[index];
            if (plane.firstTile == plane.endTile)
                continue;
            const uint cell = votes[pixelIndex(plane, (x >> index) + VoteMargin, (y >> index) + VoteMargin)];
            const float3 shares = convert_float3(bandVotes(cell)) * scale;
            best = max(best, max(shares.x, max(shares.y, shares.z)));
        }
        flat[y * size.x + x] = (int)best;
    }
}

// The full-size votes for one radius, along the normal or round the whole circle. `flat` starts at zero.
KERNEL voteOneRadius(__global const uint* points, __global const int* counts, __global const char4* features,
                     Level full, float radius, int polarity, int classic, __global int* flat)
{
    // Large circles are sampled, so that the picture stays quick to draw.
    const int steps = classic ? min((int)(2 * M_PI_F * radius), 256) : 2;
    const float2 turn = (float2)(cos(2 * M_PI_F / steps), sin(2 * M_PI_F / steps));
    FOR_LIST (i, counts[0]) {
        const int2 at = unpackPoint(points[full.offset + i]);
        float2 arm = radius * (classic ? (float2)(1, 0) : featureNormal(features[full.offset + i]));
        for (int step = 0; step < steps; ++step, arm = arm * turn.x + perpendicular(arm) * turn.y) {
            const float2 centre = featurePosition(features[full.offset + i], at.x, at.y) + arm;
            if ((classic || polarity != 1 - 2 * step) && isInside(full, nearest(centre.x), nearest(centre.y)))
                atomic_inc(&flat[nearest(centre.y) * full.width + nearest(centre.x)]);
        }
    }
}
