#include "core/selection/circle_verdict.h"

#include <algorithm>

namespace houghscope {

double confidence(const gpu::CircleFit& fit)
{
    const gpu::Evidence& e = fit.evidence;
    return e.linked - 0.3 - 2.5 * e.turn - 2.5 / fit.outline.radius * 0.4;
}

} // namespace houghscope
