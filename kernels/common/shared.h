// Buffer layouts and constants that the host and the kernels share. Valid as C++ and as OpenCL C, so every field is
// an int or a float and both sides pad alike.
#ifndef HOUGHSCOPE_KERNELS_COMMON_SHARED_H
#define HOUGHSCOPE_KERNELS_COMMON_SHARED_H

#include "kernels/common/tolerances.h"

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
    // One launch makes so many levels of the pyramid, from tiles that shrink to one row.
    PyramidSteps = 6,
    PyramidTileHeight = 1 << (PyramidSteps - 1),
    // The automatic thresholds look at the same number of places whatever the picture's size.
    ThresholdSamplesASide = 64,
    ThresholdSamples = ThresholdSamplesASide * ThresholdSamplesASide,
    // A list starts with this many ints: its count, then a note for the host.
    ListHeader = 4,
    // The length of a unit normal in an edge feature.
    NormalScale = 127,
    // One pixel of offset in an edge feature.
    OffsetScale = 120,
    // The 32 pixels of a probe reach this far across an outline at any slant.
    MaxProbeTolerance = 11,
    // Local thresholds hold for squares of this side.
    ThresholdCell = 32,
    // See edges/links.cl.
    ChainTile = 128,
    // While tracking, an automatic threshold stays as it was until the picture asks for one this far off.
    SteadyPercent = 20,
    // A remap's grid has a node every so many pixels, and gives positions with this many bits of fraction.
    RemapSpacingBits = 3,
    RemapSpacing = 1 << RemapSpacingBits,
    RemapBits = 8,
};

enum { FormatGray, FormatBgrx, FormatYuv420 };
// After those that a user may choose: the two planes of chroma, and white wherever a grey picture is not black.
enum { ChannelGray, ChannelRed, ChannelGreen, ChannelBlue, ChannelSaturation, ChannelCb, ChannelCr, ChannelMask };

// The planes of Cb and Cr lie `offset` and twice that many elements after the grey one; 0 if there are none. A gradient
// in them counts only if its square is above `minSquare`.
struct Chroma {
    int offset;
    int minSquare;
};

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
    // Where its planes of words start; see edges/edges.cl.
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
    // What `auto` would choose as the high one, and what level 0's noise alone would ask.
    float usualValue;
    float noiseValue;
};

// How a step of one grey level and white noise of sigma 1 come out of the blur and the Sobel filter.
struct GradientGains {
    float step;
    float noise;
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
