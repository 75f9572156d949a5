// Buffer layouts and constants that the host and the kernels share. Valid as C++ and as OpenCL C, so every field is
// an int or a float and both sides pad alike.
#ifndef HOUGHSCOPE_KERNELS_SHARED_H
#define HOUGHSCOPE_KERNELS_SHARED_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

enum {
    MaxLevels = 13,
    GrayLevels = 256,
    MaxBlurRadius = 15,
    // A GPU tile is one work-group's share of a picture. A CPU tile spans the picture's width.
    GpuTileWidth = 64,
    GpuTileHeight = 16,
    CpuTileHeight = 32,
    // A list starts with this many ints: its count, then a note for the host.
    ListHeader = 4,
    // The length of a unit normal in an edge feature.
    NormalScale = 127,
    // One pixel of offset in an edge feature.
    OffsetScale = 120,
    // While tracking, an automatic threshold stays as it was until the picture asks for one this far off.
    SteadyPercent = 20,
};

enum { FormatGray, FormatBgrx, FormatYuv420 };
enum { ChannelGray, ChannelRed, ChannelGreen, ChannelBlue, ChannelSaturation };

struct FrameFormat {
    int width;
    int height;
    int format;
    int fullRange;
    int bt709;
};

// One level of the pyramid. All levels share each buffer: pixel (x, y) is element offset + y * stride + x. Strides and
// offsets are multiples of 16, with a spare row above and below and at least 16 spare elements after each row, so
// vectors may overrun a row. The spare elements of edge maps stay zero.
struct Level {
    int width;
    int height;
    int stride;
    int offset;
    int firstTile;
    int endTile;
    // Where its planes of words start; see edges.cl.
    int rowBits;
    int firstEdges;
    int columnBits;
};

// In the units that thinning compares: squared for the L2 norm, and a sixteenth for aperture 7.
struct CannyLimits {
    int low;
    int high;
    // As a flag would give them.
    float lowValue;
    float highValue;
};

// How a step of one grey level and white noise of sigma 1 come out of the blur and the Sobel filter.
struct GradientGains {
    float step;
    float noise;
};

struct LineGrid {
    int angles;
    int bins;
};

struct LinePeak {
    int votes;
    int angle;
    int bin;
};

enum { LineSections = 64 };

// The line of points p with p . normal = rho, and the length that edges support in each section of it. Section i has
// its middle at first + i * spacing along (-normalY, normalX).
struct LineFit {
    float normalX;
    float normalY;
    float rho;
    float support;
    // The share of the support whose brighter side the normal points to.
    float agreeing;
    // How fast the edges' normals turn along the line, in radians a pixel, and the standard error of that.
    float bend;
    float bendError;
    float first;
    float spacing;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): OpenCL C has no other kind.
    unsigned short sections[LineSections];
};

// Segments are traced within strips this wide, which bounds the longest walk, and their pieces are joined afterwards.
// Their ends are looked up in square cells.
enum { SegmentStrip = 128, SegmentCell = 16, SegmentRounds = 3 };

// The brighter side is towards (y1 - y2, x2 - x1).
struct SegmentPiece {
    float x1;
    float y1;
    float x2;
    float y2;
    // The angle by which the edges' normals turn from end to end, in radians.
    float turn;
    // The mean height of the edge's step, in grey levels.
    float contrast;
};

// Two segments that may be the sides of a stroke, by their places in the list. The second is no longer than the first.
struct SegmentPair {
    int longer;
    int shorter;
};

// A piece in the making: minor = intercept + slope * major, from first to last along the major axis.
struct SegmentTrace {
    float intercept;
    float slope;
    int first;
    int last;
    int isSteep;
    int side;
    int rank;
};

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

// How an outline agrees with the edges. Shares are of the whole outline.
struct Evidence {
    float covered;
    // Covered as part of an unbroken arc.
    float linked;
    // Of the linked part, the share that does not bend.
    float straight;
    // Root mean squares: distance over the radius, and the sine of the angle between the normals.
    float roughness;
    float turn;
    // The mean height of the edge's step, in grey levels.
    float contrast;
};

// In full-size pixels.
struct CircleFit {
    struct Outline outline;
    struct Evidence evidence;
    float residual;
    float radiusError;
    int polarity;
    // The finest level that showed the outline.
    int level;
};

// A picture of bytes or ints with any layout, for drawing: pixel (x, y) is element offset + x * xStep + y * yStep.
struct PlaneLayout {
    int width;
    int height;
    int offset;
    int xStep;
    int yStep;
};

enum { PaintFrame, PaintBytes, PaintEdges, PaintMagnitudes, PaintVotes };

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
