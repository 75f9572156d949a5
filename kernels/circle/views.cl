// Full-size pictures of the circle votes, with packed rows.
#include "kernels/circle/bands.h"

// By how much each band's 3 x 3 sum of votes beats what nine cells get by chance around there, as findCentres asks.
INLINE int centreShare(__global const uint* cell, int stride, struct CentreLimits limits)
{
    enum { Ring = 5 };
    uint box = 0;
    for (int j = -1; j <= 1; ++j)
        box += cell[j * stride - 1] + cell[j * stride] + cell[j * stride + 1];
    if (!box)
        return 0;
    uint ring = 0;
    for (int i = -3; i <= 3; i += 2)
        ring += cell[i - Ring * stride] + cell[i + Ring * stride] + cell[i * stride - Ring] + cell[i * stride + Ring];
    const float3 excess = convert_float3(bandVotes(box)) - convert_float3(bandVotes(ring)) * (9.0f / 16);
    // The tiny band's limit is most of a whole circle's votes, and the others' two fifths.
    const float3 shares = excess * ((float3)(40, 110, 110) / (float3)(limits.tiny, limits.small, limits.large));
    return nearest(max(max(shares.x, 0.0f), max(shares.y, shares.z)));
}

// Bilinear. The centre of a pixel is a quarter of a coarser one from that one's centre.
INLINE int enlarged(__global const int* coarser, int2 size, int x, int y)
{
    const int2 near = min((int2)(x, y) >> 1, size - 1);
    const int2 far = clamp(near + ((int2)(x, y) & 1) * 2 - 1, (int2)(0), size - 1);
    __global const int* nearRow = coarser + near.y * size.x;
    __global const int* farRow = coarser + far.y * size.x;
    return (9 * nearRow[near.x] + 3 * (nearRow[far.x] + farRow[near.x]) + farRow[far.x] + 8) >> 4;
}

// Lays one level's centres over the picture of the coarser levels, if there are any. A circle of any size peaks as high
// on its own level, and the enlarging leaves that peak smooth.
KERNEL addLevelOfCentres(__global const uint* votes, __constant Level* planes, int index, struct CentreLimits limits,
                         __global const int* coarser, int2 coarserSize, int2 size, __global int* picture)
{
    const Level plane = planes[index];
    const Tile tile = teamTile(size.x, size.y);
    FOR_TILE (tile, x, y) {
        const int own =
            plane.firstTile == plane.endTile
                ? 0
                : centreShare(votes + pixelIndex(plane, x + VoteMargin, y + VoteMargin), plane.stride, limits);
        picture[y * size.x + x] = max(own, coarserSize.x ? enlarged(coarser, coarserSize, x, y) : 0);
    }
}

// The full-size votes for one radius, in `ringSteps` round the whole circle, or without any along the normal. `flat`
// starts at zero.
KERNEL voteOneRadius(__global const uint* points, __global const int* counts, __global const char4* features,
                     Level full, float radius, int polarity, int ringSteps, __global int* flat)
{
    const bool classic = ringSteps > 0;
    const int steps = classic ? ringSteps : 2;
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
