// The tolerances that all kinds of shape share, for the host and the kernels. Lengths are in pixels, and a turn is the
// sine of the angle between two normals.
#ifndef HOUGHSCOPE_KERNELS_COMMON_TOLERANCES_H
#define HOUGHSCOPE_KERNELS_COMMON_TOLERANCES_H

// An edge supports an outline within this distance. Until an outline has settled, and when it claims its edges, half a
// pixel more counts.
#define TOLERANCE 1.25f
#define WIDE_TOLERANCE (TOLERANCE + 0.5f)
// Noise, blur and rounding move an edge by up to this much, so places that are closer cannot be told apart.
#define EDGE_ERROR (0.5f * TOLERANCE)
// Nor can sizes that differ by this share.
#define SIZE_ERROR 0.04f
// A stroke that crosses an edge leaves a gap of this length.
#define CROSSING 4.0f
// An edge of a larger radius is straight, and only bowed by a lens or with its paper.
#define BOW_RADIUS 3000.0f

// An edge supports an outline within 22.5 degrees, as in LSD.
#define MAX_TURN 0.38f
// Along a line, and on the far side of a stroke, it must keep within 15 degrees. It votes for lines within half that.
#define CLOSE_TURN 0.26f
#define LINE_VOTE_TURN (0.5f * CLOSE_TURN)
// Eight bits and a pixel grid give no finer direction.
#define FINEST_TURN 0.03f
// In a fit, a normal's error in radians counts as this many times as many pixels.
#define NORMAL_WEIGHT 4.0f

// A step of so many grey levels is plain to see. Rounding and compression can make or turn a fainter one.
#define CLEAR_STEP 12.0f
// The far side of a stroke has at least this share of the near one's contrast.
#define MIN_FAR_CONTRAST 0.4f

// What holds along this share of an outline holds for it: that it has edges, that they are its own, that another level
// shows them too, or that they are one side of a stroke.
#define MAJORITY 0.6f
// A part that is under this share of another, beside it or in line with it, is there by chance.
#define MINORITY (1.0f / 3)
// The least share of a circle or an ellipse from which the rest is guessed.
#define MIN_SCORE 0.25f
// An outline has one polarity if this many times as many of its edges have that as the other.
#define POLARITY_ODDS 3.0f

// An estimate is repeated until it moves an outline by less than this, and at most so often.
#define SETTLED_SHIFT 0.15f
#define MAX_PASSES 6 // NOLINT(modernize-macro-to-enum): like its neighbours.

// A search that can afford to try more multiplies its limits by as little as this.
#define MIN_LENIENCY 0.5f

#endif
