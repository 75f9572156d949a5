// What the host and the kernels share about ellipses, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_ELLIPSE_SHARED_H
#define HOUGHSCOPE_KERNELS_ELLIPSE_SHARED_H

#include "kernels/evidence/shared.h"

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// No ellipse is followed that is more slender than this.
#define MIN_AXIS_RATIO 0.1f

// A piece proposes an ellipse alone, and one with its best partner in each of so many directions.
enum { PartnerSectors = 3, SeedsAPiece = PartnerSectors + 1 };

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
