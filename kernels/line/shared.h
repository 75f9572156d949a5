// What the host and the kernels share about lines, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_LINE_SHARED_H
#define HOUGHSCOPE_KERNELS_LINE_SHARED_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// The surroundings of a line reach twice this many pixels to either side.
#define ASIDE 8

struct LineGrid {
    int angles;
    int bins;
};

struct LinePeak {
    int votes;
    int angle;
    int bin;
    // Of a peak to fit: its votes above those around it. Texture, and the wings of a higher peak, have little.
    int prominence;
};

enum { LineSections = 64 };
// The accumulator is followed by so many cells for each angle, whose counts mean nothing.
enum { SpareLineCells = 16 };

// The line of points p with p . normal = rho, and the length that edges support in each section of it. Section i has
// its middle at first + i * spacing along (-normalY, normalX).
struct LineFit {
    float normalX;
    float normalY;
    float rho;
    // The length of its intervals, how many they are, and where the first starts and the last ends.
    float support;
    int intervals;
    // The unbroken runs of edge within them.
    int runs;
    float from;
    float to;
    // The share of the support that has an edge, and the share that would have one of a given polarity a little to
    // the side, on the busier side.
    float filled;
    float filledBeside;
    // The share of the edges whose brighter side the normal points to.
    float agreeing;
    float first;
    float spacing;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): OpenCL C has no other kind.
    unsigned short sections[LineSections];
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
