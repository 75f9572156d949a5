#pragma once

#include "core/edges/thresholds.h"

namespace houghscope {

/// See kernels/edges/hysteresis.h.
struct LinkedPixels {
    Revision revision = 0;
    Buffer classes;
    Buffer parents;
};

class CannyStage {
public:
    const LinkedPixels& run(Runtime& runtime, const Layout& layout, const Blurred& blurred,
                            const Thresholds& thresholds, const GradientParams& gradient);

private:
    Memo<Revision> m_layoutMemo;
    Memo<Revision, Revision> m_memo;
    LinkedPixels m_output;
};

} // namespace houghscope
