#pragma once

#include "core/pipeline.h"

#include <QString>

#include <opencv2/core/mat.hpp>

#include <functional>

namespace houghscope::bench {

struct Timing {
    double median = 0;
    double percentile99 = 0;
    double processor = 0; ///< The time of all threads together, as the median of the turns' means.
};

/// Does one iteration, given its number, and returns the milliseconds that count.
using Contender = std::function<double(int)>;

double millisecondsOf(const std::function<void()>& work);

/// Runs the contenders in turns for about `seconds`, after a warm-up, so that all meet the same conditions.
std::vector<Timing> race(const std::vector<Contender>& contenders, double seconds);

/// Throws Error if it cannot be read.
cv::Mat loadGray(const QString& path);

/// The picture, mirrored as often as it takes to fill `size`.
cv::Mat tiled(const cv::Mat& picture, cv::Size size);

/// The four mirror images of a picture: as much work each, but no stage's cache helps from one to the next.
std::vector<cv::Mat> variantsOf(const cv::Mat& picture);

/// Times the pipeline on one variant after another. Throws Error if a variant's shapes ever differ from its first.
class PipelineRunner {
public:
    PipelineRunner(Pipeline& pipeline, const std::vector<cv::Mat>& pictures, Params params,
                   const PixelAllocator& allocate);

    double operator()();
    /// With the next variant's upload overlapping this one's work.
    double streamed();

    const std::vector<Result>& results() const { return m_results; }
    /// Medians of the device's own clock.
    std::vector<StageTime> stageTimes();

private:
    Pipeline& m_pipeline;
    Params m_params;
    std::vector<Result> m_results;
};

} // namespace houghscope::bench
