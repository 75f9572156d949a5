#include "tests/bench/scaling.h"

#include "tests/bench/measure.h"
#include "tests/support/pictures.h"

#include <opencv2/imgproc.hpp>

#include <cstdio>

namespace houghscope::bench {
namespace {

const cv::Size fullHd(1920, 1080);

cv::Mat noise()
{
    cv::Mat picture(fullHd, CV_8UC1);
    cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 256);
    return picture;
}

cv::Mat dots(int count)
{
    constexpr int side = 100;
    constexpr int pitch = 16;
    cv::Mat picture(side * pitch, side * pitch, CV_8UC1, cv::Scalar(40));
    for (int i = 0; i < count; ++i)
        cv::circle(picture, {i % side * pitch + pitch / 2, i / side * pitch + pitch / 2}, 5, 200, cv::FILLED,
                   cv::LINE_AA);
    return picture;
}

void compare(const Device& device, const char* what, const cv::Mat& less, const cv::Mat& more, const char* flags,
             double seconds)
{
    Pipeline first(device);
    Pipeline second(device);
    PipelineRunner small(first, variantsOf(less), test::paramsFrom(flags), device.pixelAllocator());
    PipelineRunner large(second, variantsOf(more), test::paramsFrom(flags), device.pixelAllocator());
    const auto times = race({[&](int) { return small(); }, [&](int) { return large(); }}, seconds);
    const auto megabytes = [](const Pipeline& pipeline) { return static_cast<double>(pipeline.deviceBytes()) / 1e6; };
    std::printf("%-44s %8.2f -> %8.2f ms (%4.1fx)  %5.0f -> %5.0f MB (%4.1fx)  %zu -> %zu circles\n", what,
                times[0].median, times[1].median, times[1].median / times[0].median, megabytes(first),
                megabytes(second), megabytes(second) / megabytes(first),
                small.results().front().shapes<Circle>().size(), large.results().front().shapes<Circle>().size());
}

} // namespace

void printScaling(const Device& device, const cv::Mat& picture, double seconds)
{
    const char* all = "--find lines,segments,circles";
    const cv::Mat usual = tiled(picture, fullHd);
    compare(device, "1080p -> ten times the pixels", usual, tiled(usual, {5 * 1920, 2 * 1080}), all, seconds);
    compare(device, "1080p -> pure noise", usual, noise(), all, seconds);
    compare(device, "1080p -> pure noise, Canny held at 50/150", usual, noise(),
            "--find lines,segments,circles --canny-low 50 --canny-high 150", seconds);
    compare(device, "1,000 -> 10,000 circles", dots(1000), dots(10'000), "--find circles --max-circles 0", seconds);
}

void printSliders(const Device& device, const cv::Mat& picture, double seconds)
{
    Pipeline pipeline(device);
    const Frame frame = test::toFrame(tiled(picture, fullHd));
    Params params;
    const auto redraw = [&] {
        return millisecondsOf([&] {
            pipeline.run(frame, params);
            pipeline.render({}, frame.size);
        });
    };
    const Contender votes = [&](int step) {
        params.of<Line>().votes = 150 + step % 200;
        return redraw();
    };
    const Contender score = [&](int step) {
        params.of<Circle>().score = 0.5 + step % 40 / 100.0;
        return redraw();
    };
    const auto times = race({votes, score}, seconds);
    std::printf("vote slider %.2f ms, score slider %.2f ms\n", times[0].median, times[1].median);
}

} // namespace houghscope::bench
