#pragma once

#include "core/device.h"
#include "core/result.h"
#include "core/stage_view.h"

#include <memory>

namespace cl {
class Image;
} // namespace cl

namespace houghscope {

/// The detector. Synchronous, and to be used by one thread at a time. Every call may throw an Error.
///
/// Stages remember their output, so running the same frame again costs only the stages whose parameters changed.
/// Kernels compile on first use.
class Pipeline {
public:
    explicit Pipeline(const Device& device);
    Pipeline(Pipeline&&) noexcept;
    Pipeline& operator=(Pipeline&&) noexcept;
    ~Pipeline();

    Result run(const Frame& frame, const Params& params);

    /// Starts uploading the frame that will follow the next run's, so that the upload overlaps that run.
    void prefetch(const Frame& frame);

    /// Whether results carry stageTimes, which costs a little time.
    void setTimingStages(bool on);

    /// The memory that the stages hold on the device.
    std::size_t deviceBytes() const;

    /// The rest looks into the last successful run, computing any stage that it did not need.
    Size size(const StageView& view);
    int levelCount() const;

    /// Enqueues drawing into an 8-bit RGBA image of any size on Device::queue(), and does not wait. A shared texture
    /// must be acquired. Votes are drawn in a perceptual colour map.
    void render(const StageView& view, const cl::Image& target);
    /// The same pixels in host memory.
    Plane<Rgba> render(const StageView& view, Size size);

    /// Grey levels (also for Source), gradient magnitudes in the units of the Canny thresholds, 0 or 255, or votes.
    Plane<float> values(const StageView& view);
    /// values() as bytes, with gradients and votes scaled so that their maximum is 255.
    Plane<std::uint8_t> dump(const StageView& view);

    /// The full-size edge pixels, row by row.
    std::vector<EdgePoint> edgePoints();
    /// Those that lie along the shape and face the right way.
    std::vector<EdgePoint> support(const Shape& shape);
    /// For each shape with a straight outline, the parts of it along which such edges run.
    std::vector<std::vector<Segment>> supportedSpans(const std::vector<Shape>& shapes);

    Distributions distributions();

private:
    class Stages;
    std::unique_ptr<Stages> m_stages;
};

} // namespace houghscope
