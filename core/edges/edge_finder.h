#pragma once

#include "core/edges/equalize.h"
#include "core/edges/features.h"

namespace houghscope {

/// The stages from a frame to its measured edges. Each getter brings its stage, and those before it, up to date.
class EdgeFinder {
public:
    explicit EdgeFinder(Runtime& runtime)
        : m_runtime(runtime)
    {
    }

    void setInput(const Frame& frame, const Params& params, int levelCount, bool holdsAuto);
    void prefetch(const Frame& frame) { m_upload.prefetch(m_runtime, frame); }
    void forgetFrames() { m_upload.forget(); }

    Runtime& runtime() const { return m_runtime; }
    const Params& params() const { return m_params; }
    /// Whether the frame follows the last one while tracking, so that automatic values should not flicker.
    bool holdsAuto() const { return m_holdsAuto; }

    const Layout& layout();
    const DeviceFrame& frame();
    const GrayPicture& gray();
    const GrayPicture& equalized();
    const Blurred& blurred();
    const Thresholds& thresholds();
    const Edges& edges();
    const Features& features();

    /// Once edges() has run. Waits for the device.
    CannyParams resolvedThresholds() const { return m_thresholds.resolved(m_params.canny); }

private:
    const Pyramid& pyramid();

    Runtime& m_runtime;
    Frame m_frame;
    Params m_params;
    int m_levelCount = 1;
    bool m_holdsAuto = false;

    LayoutStage m_layout;
    UploadStage m_upload;
    GrayStage m_gray;
    EqualizeStage m_equalize;
    PyramidStage m_pyramid;
    BlurStage m_blur;
    ThresholdStage m_thresholds;
    CannyStage m_canny;
    EdgeStage m_edges;
    FeatureStage m_features;
};

} // namespace houghscope
