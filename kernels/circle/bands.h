// The radii that each level votes for, and how their bands share a cell; see common/shared.h.
#pragma once

#include "kernels/circle/shared.h"
#include "kernels/common/features.h"

typedef struct CircleRange CircleRange;

// From x up to but not including y, in the level's pixels.
INLINE int2 levelRadii(CircleRange range, int index)
{
    const float scale = 1.0f / (1 << index);
    return (int2)(max((int)(range.smallest * scale) - 1, index ? SmallRadius : TinyRadius),
                  min((int)(range.largest * scale) + RadiusMargin, EndRadius));
}

#define BAND_SHIFT(radius)                                                                                             \
    (((radius) >= SmallRadius ? SmallShift : 0) + ((radius) >= LargeRadius ? LargeShift - SmallShift : 0))

// The radii either side of SmallRadius count in both bands, or a circle between them would split its few votes.
INLINE uint bandVote(int radius)
{
    return (1u << BAND_SHIFT(radius)) + (radius == SmallRadius) + ((radius == SmallRadius - 1) << SmallShift);
}

INLINE int3 bandVotes(uint cell)
{
    return (int3)(cell & ((1 << SmallShift) - 1), cell >> SmallShift & ((1 << (LargeShift - SmallShift)) - 1),
                  cell >> LargeShift);
}

INLINE Tile voteTile(Level plane)
{
    const int tiles = plane.endTile - plane.firstTile;
    return sizedTile(TEAM - plane.firstTile, plane.width, plane.height, CPU_VARIANT ? TILE_WIDTH : GpuVoteTile,
                     CPU_VARIANT ? (plane.height + tiles - 1) / tiles : GpuVoteTile);
}
