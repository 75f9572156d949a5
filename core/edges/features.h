#pragma once

#include "core/edges/edges.h"

namespace houghscope {

/// See kernels/common/features.h.
struct Features {
    Revision revision = 0;
    Buffer values; ///< By the edges' numbers.
    /// Whether level 0's normals point to the brighter side, which those of an edge map given as input do not.
    bool hasPolarity = true;
    /// See GradientResponse.
    float spread = 0;
};

class FeatureStage {
public:
    const Features& run(Runtime& runtime, const Layout& layout, const Blurred& blurred, const Edges& edges,
                        const GradientParams& gradient);

private:
    Memo<Revision> m_memo;
    Features m_output;
};

} // namespace houghscope
