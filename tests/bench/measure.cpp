#include "tests/bench/measure.h"

#include "core/error.h"
#include "tests/support/pictures.h"

#include <QImageReader>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <chrono>
#include <ctime>

namespace houghscope::bench {
namespace {

double quantile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

} // namespace

double millisecondsOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::vector<Timing> race(const std::vector<Contender>& contenders, double seconds)
{
    // A turn lasts several iterations for a quick contender, so that a slow one does not leave it few samples.
    constexpr double turnMilliseconds = 40;
    constexpr int minTurns = 5;
    std::vector<std::vector<double>> samples(contenders.size());
    std::vector<std::vector<double>> turns(contenders.size());
    int iteration = 0;
    for (const Contender& contender : contenders)
        contender(iteration++);

    double spent = 0;
    for (int turn = 0; turn < minTurns || spent < 1000 * seconds; ++turn) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const double end = spent + turnMilliseconds;
            const int first = iteration;
            // Threads that are still running report their time late, so it is taken over a whole turn.
            const std::clock_t start = std::clock();
            while (spent < end)
                spent += samples[i].emplace_back(contenders[i](iteration++));
            turns[i].push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
                               (iteration - first));
        }
    }
    std::vector<Timing> timings(samples.size());
    std::ranges::transform(samples, turns, timings.begin(), [](const auto& times, const auto& processor) {
        return Timing{quantile(times, 0.5), quantile(times, 0.99), quantile(processor, 0.5)};
    });
    return timings;
}

cv::Mat loadGray(const QString& path)
{
    QImageReader reader(path);
    reader.setAutoTransform(true);
    QImage image = reader.read().convertToFormat(QImage::Format_RGB888);
    if (image.isNull())
        throw Error((path + ": " + reader.errorString()).toStdString());
    cv::Mat gray;
    cv::cvtColor(cv::Mat(image.height(), image.width(), CV_8UC3, image.bits(), image.bytesPerLine()), gray,
                 cv::COLOR_RGB2GRAY);
    return gray;
}

cv::Mat tiled(const cv::Mat& picture, cv::Size size)
{
    cv::Mat result;
    cv::copyMakeBorder(picture, result, 0, std::max(0, size.height - picture.rows), 0,
                       std::max(0, size.width - picture.cols), cv::BORDER_REFLECT);
    return result(cv::Rect({}, size)).clone();
}

std::vector<cv::Mat> variantsOf(const cv::Mat& picture)
{
    std::vector<cv::Mat> variants{picture};
    for (const int axes : {1, 0, -1})
        cv::flip(picture, variants.emplace_back(), axes);
    return variants;
}

PipelineRunner::PipelineRunner(Pipeline& pipeline, const std::vector<cv::Mat>& pictures, Params params,
                               const PixelAllocator& allocate)
    : m_pipeline(pipeline)
    , m_params(std::move(params))
{
    for (const cv::Mat& picture : pictures)
        m_results.push_back(m_pipeline.run(test::toFrame(picture, allocate), m_params));
}

double PipelineRunner::operator()()
{
    // Its own order, whatever the other contenders did in between, so that no frame follows itself.
    std::ranges::rotate(m_results, m_results.begin() + 1);
    const Result& expected = m_results.back();
    Result result;
    const double time = millisecondsOf([&] { result = m_pipeline.run(expected.frame, m_params); });
    if (result.kept != expected.kept)
        throw Error("the same frame gave different shapes");
    return time;
}

double PipelineRunner::streamed()
{
    return millisecondsOf([&] { m_pipeline.prefetch(m_results.at(1).frame); }) + (*this)();
}

std::vector<StageTime> PipelineRunner::stageTimes()
{
    m_pipeline.setTimingStages(true);
    std::vector<std::vector<StageTime>> runs;
    for (int round = 0; round < 3; ++round) {
        for (const Result& expected : m_results)
            runs.push_back(m_pipeline.run(expected.frame, m_params).stageTimes);
    }
    m_pipeline.setTimingStages(false);

    std::vector<StageTime> medians = runs.back();
    for (StageTime& stage : medians) {
        std::vector<double> times;
        for (const auto& run : runs) {
            if (const auto found = std::ranges::find(run, stage.stage, &StageTime::stage); found != run.end())
                times.push_back(found->milliseconds);
        }
        stage.milliseconds = quantile(times, 0.5);
    }
    return medians;
}

} // namespace houghscope::bench
