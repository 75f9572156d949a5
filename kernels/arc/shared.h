// What the host and the kernels share about arcs, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_ARC_SHARED_H
#define HOUGHSCOPE_KERNELS_ARC_SHARED_H

#include "kernels/common/curves.h"

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// In full-size pixels. It runs `halfSweep` radians either way from the unit vector (middleX, middleY).
struct ArcFit {
    struct Conic circle;
    float middleX;
    float middleY;
    float halfSweep;
    float radiusError;
    struct CurveEvidence evidence;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
