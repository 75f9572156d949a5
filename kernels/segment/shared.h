// What the host and the kernels share about segments, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_SEGMENT_SHARED_H
#define HOUGHSCOPE_KERNELS_SEGMENT_SHARED_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// A shorter straight run of edges is mostly texture, and a longer one that strays from a piece is the next.
enum { ShortestPiece = 8 };
// The ends of pieces are looked up in square cells.
enum { SegmentCell = 16 };

// The brighter side is towards (y1 - y2, x2 - x1).
struct SegmentPiece {
    float x1;
    float y1;
    float x2;
    float y2;
    // The share of it that is curved.
    float curved;
    // The mean height of the edge's step, in grey levels.
    float contrast;
    // The share of its length that has an edge.
    float filled;
    // The mean squares of the angle between an edge's normal and its own, and of an edge's distance.
    float scatter;
    float roughness;
};

// Two segments that may be the sides of a stroke, by their places in the list. The second is no longer than the first.
struct SegmentPair {
    int longer;
    int shorter;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
