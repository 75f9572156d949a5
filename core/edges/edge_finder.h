#pragma once

#include "core/edges/equalize.h"
#include "core/edges/pieces.h"
#include "core/edges/remap.h"

namespace houghscope {

/// The stages from a frame to its measured edges. Each getter brings its stage, and those before it, up to date.
class EdgeFinder {
public:
    explicit EdgeFinder(Runtime& runtime)
        : m_runtime(runtime)
    {
    }

    /// Every stage from gray() on is of the warped picture, and so are the regions of `params`.
    void setInput(const Frame& frame, const Params& params, const Warp& warp, int levelCount, bool holdsAuto);
    void prefetch(const Frame& frame) { m_upload.prefetch(m_runtime, frame); }
    void forgetFrames() { m_upload.forget(); }

    /// Doubles the room in the lists of candidates, for pictures of this size, and has every stage run again. False if
    /// they are at their limit.
    bool growLists();
    std::size_t listScale() const { return m_listScale; }

    Runtime& runtime() const { return m_runtime; }
    const Warp& warp() const { return m_warp; }
    const Params& params() const { return m_params; }
    /// Whether the frame follows the last one while tracking, so that automatic values should not flicker.
    bool holdsAuto() const { return m_holdsAuto; }

    const Layout& layout();
    const DeviceFrame& frame();
    /// The frame in colour, under a warp of its own.
    const DeviceFrame& frame(const Warp& warp) { return m_shown.run(m_runtime, frame(), warp); }
    const GrayPicture& gray();
    const GrayPicture& equalized();
    /// With the chroma, if shapes are to be fitted and no single channel was chosen.
    const Blurred& blurred();
    const Thresholds& thresholds();
    /// What shapes are fitted to: Canny's edges in colour, at the local thresholds. For raw lines alone, the same as
    /// plainEdges().
    const Edges& edges();
    /// At the whole picture's thresholds, as OpenCV has them.
    const Edges& plainEdges();
    const Features& features();
    const Links& links();
    const Pieces& pieces();

    /// Once edges() has run, and best after all kernels, since a copy between two holds a GPU up.
    void startReadingThresholds() { m_thresholds.startReading(m_runtime, m_params.canny); }
    /// Waits for that.
    CannyParams resolvedThresholds() const { return m_thresholds.resolved(m_params.canny); }

private:
    /// From thresholds to edges.
    struct Tracer {
        CannyStage canny;
        EdgeStage edges;
    };

    /// From the frame to the pyramid of one plane of its chroma.
    struct ChromaPlane {
        GrayStage gray;
        RemapStage remap;
        PyramidStage pyramid;
    };

    const Pyramid& pyramid();
    bool usesLocalThresholds() const;
    const Edges& trace(Tracer& tracer, const Thresholds& limits);

    Runtime& m_runtime;
    Frame m_frame;
    Params m_params;
    Warp m_warp;
    int m_levelCount = 1;
    bool m_holdsAuto = false;
    std::size_t m_listScale = 1;

    LayoutStage m_layout;
    UploadStage m_upload;
    RemapStage m_shown;
    GrayStage m_gray;
    RemapStage m_remap;
    EqualizeStage m_equalize;
    GrayStage m_mask;
    PyramidStage m_pyramid;
    std::array<ChromaPlane, 2> m_chroma;
    BlurStage m_blur;
    ThresholdStage m_thresholds;
    LocalThresholdStage m_localThresholds;
    Tracer m_plain;
    Tracer m_local;
    FeatureStage m_features;
    LinkStage m_links;
    PieceStage m_pieces;
};

} // namespace houghscope
