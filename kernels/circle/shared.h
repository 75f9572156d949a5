// What the host and the kernels share about circles, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_CIRCLE_SHARED_H
#define HOUGHSCOPE_KERNELS_CIRCLE_SHARED_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// The sine of the largest angle between the normals of a circle and of an edge that supports it, 22.5 degrees.
#define CIRCLE_MAX_TURN 0.38f

// Each level votes for circles in bands of radii, in its own pixels, that overlap those of its neighbours. Only level 0
// has the tiny band. A cell of the accumulator holds all three counts, in fields that even a 3 x 3 sum cannot overflow.
enum {
    TinyRadius = 2,
    SmallRadius = 5,
    LargeRadius = 13,
    EndRadius = 23,
    SmallShift = 9,
    LargeShift = 20,
    // The accumulator reaches this far past each side of its level, for centres outside the picture.
    VoteMargin = 20,
    GpuVoteTile = 64,
    CpuVoteRows = 128,
    // On a CPU the edge pixels of this many columns vote together, in a block of cells with room for all their rays.
    VoterColumns = 96,
    VoteHalo = EndRadius + 1,
    VoteBlockWidth = VoterColumns + 2 * VoteHalo,
    VoteBlockCells = VoteBlockWidth * (CpuVoteRows + 4 * VoteHalo),
    MaxDirections = 256,
    // From this level on, a thin rim has faded into what lies beside it, and there are few cells. So fewer votes do.
    CoarseLevel = 2,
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

// An outline whose distance from its centre is radius + ovalX cos(2 a) + ovalY sin(2 a).
struct Outline {
    float x;
    float y;
    float radius;
    float ovalX;
    float ovalY;
};

// Where to look for circles: around `outline`, in the pixels of `level`, up to `reach` inside and outside it.
struct CircleSeed {
    struct Outline outline;
    float reach;
    int level;
    int polarity;
};

// How an outline agrees with the edges of one level. Shares are of the whole outline.
struct Evidence {
    // In the level's pixels.
    float radius;
    float covered;
    // Covered as part of an unbroken arc.
    float linked;
    // Covered by edges that turn from it by less than half of what is allowed.
    float aligned;
    // Of the linked part, the share that does not bend.
    float straight;
    // Root mean squares: the distance in the level's pixels, and the sine of the angle between the normals.
    float scatter;
    float turn;
    // The mean height of the edge's step, in grey levels.
    float contrast;
    // The share of the pixels around it that are edges which do not run along it.
    float clutter;
    // Bit i is for the i-th of 64 directions, from +x towards +y.
    unsigned int supportedLow;
    unsigned int supportedHigh;
};

// The nearest edges of the other polarity on one side of an outline, which may be the far side of a stroke.
struct FarSide {
    float share;
    // Means: the distance outwards from the outline, and the height of the step.
    float offset;
    float contrast;
};

// How far either side of an outline its surroundings are surveyed.
enum { SurveyReach = 6 };

// In full-size pixels.
struct CircleFit {
    struct Outline outline;
    // On the first level where it is large enough to be told from a polygon, and on the finest that showed it.
    struct Evidence evidence;
    struct Evidence finest;
    // At full size; inside it, then outside.
    struct FarSide inner;
    struct FarSide outer;
    float residual;
    float radiusError;
    int polarity;
    int level;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
