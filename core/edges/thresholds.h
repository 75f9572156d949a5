#pragma once

#include "core/edges/blur.h"
#include "core/runtime/transfer.h"

namespace houghscope {

struct Thresholds {
    Revision revision = 0;
    Buffer limits; ///< A gpu::CannyLimits for each level.
};

class ThresholdStage {
public:
    /// With `holds`, automatic thresholds that have barely changed since the last run stay as they were. They are
    /// chosen afresh when `tracks` changes.
    const Thresholds& run(Runtime& runtime, const Layout& layout, const Pyramid& pyramid, const Blurred& blurred,
                          const GradientParams& gradient, const CannyParams& params, bool tracks, bool holds);
    /// Level 0's. Waits for the device.
    CannyParams resolved(const CannyParams& params) const;

private:
    Memo<Revision, GradientParams, CannyParams, bool> m_memo;
    Readback m_chosen;
    Thresholds m_output;
};

} // namespace houghscope
