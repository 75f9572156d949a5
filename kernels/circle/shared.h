// What the host and the kernels share about circles, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_CIRCLE_SHARED_H
#define HOUGHSCOPE_KERNELS_CIRCLE_SHARED_H

#include "kernels/common/curves.h"

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// Each level votes for circles in bands of radii, in its own pixels, that overlap those of its neighbours. Only level 0
// has the tiny band. A cell of the accumulator holds all three counts, in fields that even a 3 x 3 sum cannot overflow.
enum {
    SmallRadius = 5,
    LargeRadius = 13,
    EndRadius = 23,
    // A band reaches so far beyond the largest radius that is asked for, for rounding and for ovals.
    RadiusMargin = 3,
    SmallShift = 9,
    LargeShift = 20,
    // The accumulator reaches this far past each side of its level, for centres outside the picture.
    VoteMargin = 20,
    GpuVoteTile = 64,
    // A tile of the CPU variant has at most so many rows.
    CpuVoteRows = 320,
    // On a CPU the edge pixels of this many columns vote together, in a block of cells with room for all their rays.
    VoterColumns = 96,
    VoteHalo = EndRadius + 1,
    VoteBlockWidth = VoterColumns + 2 * VoteHalo,
    VoteBlockCells = VoteBlockWidth * (CpuVoteRows + 4 * VoteHalo),
};

// In full-size pixels. `polarity` is -1 for bright circles, whose normals point inwards, 1 for dark ones, or 0.
struct CircleRange {
    float smallest;
    float largest;
    int polarity;
};

// The least 3 x 3 sum of votes that makes a centre worth a look, for each band.
struct CentreLimits {
    int tiny;
    int small;
    int large;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
