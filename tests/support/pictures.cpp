#include "tests/support/pictures.h"

#include "core/param_table.h"
#include "core/text.h"

#include <opencv2/imgproc.hpp>

#include <cstdlib>
#include <map>

namespace houghscope::test {

Frame toFrame(const cv::Mat& picture, const PixelAllocator& allocate)
{
    Frame frame;
    frame.size = {picture.cols, picture.rows};
    frame.format = picture.channels() == 1 ? PixelFormat::Gray : PixelFormat::Bgrx;
    const auto pixels = allocate(byteCount(frame.size, frame.format));
    cv::Mat target(picture.size(), picture.channels() == 1 ? CV_8UC1 : CV_8UC4, pixels.get());
    if (picture.channels() == 1)
        picture.copyTo(target);
    else
        cv::cvtColor(picture, target, cv::COLOR_BGR2BGRA);
    frame.pixels = pixels;
    return frame;
}

cv::Mat toMat(const Plane<std::uint8_t>& plane)
{
    return cv::Mat(plane.values, true).reshape(1, plane.size.height);
}

cv::Mat randomPicture(cv::Size size, std::uint64_t seed)
{
    cv::RNG random(seed);
    const auto colour = [&] {
        cv::Vec3b bgr;
        random.fill(bgr, cv::RNG::UNIFORM, 0, 256);
        return cv::Scalar(bgr);
    };
    const auto point = [&] { return cv::Point{random.uniform(0, size.width), random.uniform(0, size.height)}; };

    cv::Mat picture(size, CV_8UC3, colour());
    for (int i = 0; i < 12; ++i) {
        const std::array points{point(), point(), point()};
        const std::array sizes{random.uniform(2, 40), random.uniform(1, 4)};
        cv::circle(picture, points[0], sizes[0], colour(), cv::FILLED, cv::LINE_AA);
        cv::line(picture, points[1], points[2], colour(), sizes[1], cv::LINE_AA);
    }
    cv::Mat noise(size, CV_16SC3);
    random.fill(noise, cv::RNG::NORMAL, 0, 14);
    cv::add(picture, noise, picture, cv::noArray(), CV_8UC3);
    return picture;
}

Params paramsFrom(std::string_view flags)
{
    Params params;
    const auto words = split(trimmed(flags), ' ');
    for (std::size_t i = 0; i < words.size(); i += 2)
        paramSpec(words[i].substr(2)).set(params, words.at(i + 1));
    return params;
}

const Device& deviceFor(KernelVariant variant)
{
    static std::map<KernelVariant, Device> devices;
    DeviceOptions options;
    options.variant = variant;
    if (const char* cache = std::getenv("XDG_CACHE_HOME"))
        options.cacheFolder = std::filesystem::path(cache) / "houghscope" / "kernels";
    return devices.try_emplace(variant, options).first->second;
}

Pipeline& pipelineFor(KernelVariant variant)
{
    const Device& device = deviceFor(variant);
    static std::map<KernelVariant, Pipeline> pipelines;
    return pipelines.try_emplace(variant, device).first->second;
}

} // namespace houghscope::test
