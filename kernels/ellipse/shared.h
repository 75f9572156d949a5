// What the host and the kernels share about ellipses, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_ELLIPSE_SHARED_H
#define HOUGHSCOPE_KERNELS_ELLIPSE_SHARED_H

#include "kernels/common/curves.h"

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// No ellipse is followed that is more slender than this, or smaller.
#define LEAST_AXIS_RATIO 0.1f
#define LEAST_SEMI_AXIS 2.0f

// A piece proposes an ellipse alone, and one with its best partner in each of so many directions.
enum { PartnerSectors = 3, SeedsAPiece = PartnerSectors + 1 };

// In the pixels of `level`.
struct EllipseSeed {
    struct Conic conic;
    int level;
    int polarity;
    // The share of the outline that its pieces make up.
    float share;
    // It counts only if no seed of the same contest, for a piece and a sector, has more merit.
    float merit;
    int contest;
};

struct EllipseFit {
    // In full-size pixels, as are the errors.
    struct Conic conic;
    float aError;
    float bError;
    // Shares of the whole outline: what lies in the picture, and what an unbroken edge follows.
    float visible;
    float followed;
    struct CurveEvidence evidence;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
