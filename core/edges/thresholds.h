#pragma once

#include "core/edges/blur.h"
#include "core/runtime/transfer.h"

namespace houghscope {

struct Thresholds {
    Revision revision = 0;
    Buffer limits; ///< One gpu::CannyLimits, or if they are local a low and a high limit for each cell.
    bool areLocal = false;
};

/// The thresholds of the whole picture.
class ThresholdStage {
public:
    /// With `holds`, automatic thresholds that have barely changed since the last run stay as they were. They are
    /// chosen afresh when `tracks` changes. `measures` asks for what LocalThresholdStage needs, even if none is
    /// automatic.
    const Thresholds& run(Runtime& runtime, const Layout& layout, const Pyramid& pyramid, const Blurred& blurred,
                          const GradientParams& gradient, const CannyParams& params, bool tracks, bool holds,
                          bool measures);
    void startReading(Runtime& runtime, const CannyParams& params);
    /// Waits for the read.
    CannyParams resolved(const CannyParams& params) const;

private:
    Memo<Revision, GradientParams, CannyParams, bool, bool> m_memo;
    Memo<Revision> m_readMemo;
    Buffer m_samples;
    Readback m_chosen;
    Thresholds m_output;
};

/// Lowers them where the surroundings are calm, so that faint shapes are found beside strong ones.
class LocalThresholdStage {
public:
    const Thresholds& run(Runtime& runtime, const Layout& layout, const Blurred& blurred,
                          const GradientParams& gradient, const Thresholds& whole);

private:
    Memo<Revision, Revision> m_memo;
    Thresholds m_output{0, {}, true};
};

} // namespace houghscope
