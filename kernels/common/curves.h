// What the host and the kernels share about curved edges, by the rules of shared.h.
#ifndef HOUGHSCOPE_KERNELS_COMMON_CURVES_H
#define HOUGHSCOPE_KERNELS_COMMON_CURVES_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

enum {
    // The smallest radius that edges show.
    TinyRadius = 2,
    PiecePoints = 8,
    // Pieces are filed by their polarity and their middles, in square cells of this side.
    PieceCell = 32,
    // The widest stroke whose far side a probe reaches.
    MaxCurveStroke = 10,
};

// `steps` links along a chain of edges, from the edge numbered `first`.
struct Span {
    int first;
    int steps;
    int level;
    // The link that it leaves by: 0 for the one along the edge's tangent, 1 for the other.
    int exit;
    // Signed, in radians.
    float turn;
    float length;
};

// What the search for a piece's partners reads of it: its middle point, and how far it turns and runs.
struct Gist {
    float x;
    float y;
    float normalX;
    float normalY;
    float turn;
    float length;
    // One more than the index of the next piece in its cell.
    int next;
};

// A part of an edge that bends one way, in the pixels of its level. Its points are evenly spaced.
struct Piece {
    struct Gist gist;
    // NOLINTBEGIN(modernize-avoid-c-arrays): this is also OpenCL C.
    float x[PiecePoints];
    float y[PiecePoints];
    // Away from the centre of curvature.
    float normalX[PiecePoints];
    float normalY[PiecePoints];
    // NOLINTEND(modernize-avoid-c-arrays)
    // 1 where the outside is brighter, -1 where the inside is, 0 where that is unknown.
    int polarity;
    int level;
};

// The unit circle under the matrix (radius + ovalX, ovalY; ovalY, radius - ovalX), moved to (x, y). Its semi-axes are
// the radius plus and minus the length of the oval. Unlike axes and an angle, these are regular at a circle.
struct Conic {
    float x;
    float y;
    float radius;
    float ovalX;
    float ovalY;
};

// How a curve agrees with the edges of the finest level that shows it. Lengths are in that level's pixels.
struct CurveEvidence {
    int level;
    // Of the curve within the picture, and of the part of that with an edge, which counts the more the closer it is.
    float visible;
    float supported;
    // How far off an edge could lie, and how many other edges there are for each pixel of area around the curve.
    float tolerance;
    float density;
    float residual;
    // The mean square of the sine of the angle between the curve's normal and the edges'.
    float misalignment;
    // The mean height of the edges' step, in grey levels.
    float contrast;
    // Between the two sides of a stroke; 0 for a single edge.
    float strokeWidth;
    // Which of 64 equal sections have an edge.
    unsigned int firstSections;
    unsigned int lastSections;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
