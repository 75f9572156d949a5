#include "app/io/camera/v4l2_modes.h"

#include <algorithm>
#include <array>

namespace houghscope::v4l2 {
namespace {

/// Cheapest to decode first, but colour before grey.
constexpr std::array formats{Format{V4L2_PIX_FMT_NV12, "nv12", AV_PIX_FMT_NV12},
                             Format{V4L2_PIX_FMT_NV12M, "nv12", AV_PIX_FMT_NV12},
                             Format{V4L2_PIX_FMT_YUV420, "yuv420", AV_PIX_FMT_YUV420P},
                             Format{V4L2_PIX_FMT_YUV420M, "yuv420", AV_PIX_FMT_YUV420P},
                             Format{V4L2_PIX_FMT_YUYV, "yuyv", AV_PIX_FMT_YUYV422},
                             Format{V4L2_PIX_FMT_UYVY, "uyvy", AV_PIX_FMT_UYVY422},
                             Format{V4L2_PIX_FMT_BGR24, "bgr", AV_PIX_FMT_BGR24},
                             Format{V4L2_PIX_FMT_RGB24, "rgb", AV_PIX_FMT_RGB24},
                             Format{V4L2_PIX_FMT_MJPEG, "mjpeg", AV_PIX_FMT_NONE},
                             Format{V4L2_PIX_FMT_JPEG, "jpeg", AV_PIX_FMT_NONE},
                             Format{V4L2_PIX_FMT_GREY, "gray", AV_PIX_FMT_GRAY8},
                             Format{V4L2_PIX_FMT_Y16, "gray16", AV_PIX_FMT_GRAY16LE}};

/// Of a range of sizes, the largest and the usual ones are offered.
std::vector<Size> sizesWithin(const v4l2_frmsize_stepwise& range)
{
    const auto fits = [](std::uint32_t value, std::uint32_t min, std::uint32_t max, std::uint32_t step) {
        return min <= value && value <= max && (value - min) % std::max(step, 1U) == 0;
    };
    std::vector<Size> sizes{{static_cast<int>(range.max_width), static_cast<int>(range.max_height)}};
    for (const Size size : {Size{1920, 1080}, Size{1280, 720}, Size{640, 480}, Size{320, 240}}) {
        if (size != sizes.front() && fits(size.width, range.min_width, range.max_width, range.step_width) &&
            fits(size.height, range.min_height, range.max_height, range.step_height))
            sizes.push_back(size);
    }
    return sizes;
}

std::vector<Size> listSizes(const Device& device, std::uint32_t format)
{
    std::vector<Size> sizes;
    v4l2_frmsizeenum entry{};
    for (entry.pixel_format = format; device.ask(VIDIOC_ENUM_FRAMESIZES, &entry) == 0; ++entry.index) {
        if (entry.type != V4L2_FRMSIZE_TYPE_DISCRETE)
            return sizesWithin(entry.stepwise);
        sizes.push_back({static_cast<int>(entry.discrete.width), static_cast<int>(entry.discrete.height)});
    }
    return sizes.empty() ? std::vector<Size>(1) : sizes;
}

std::vector<double> listRates(const Device& device, std::uint32_t format, Size size)
{
    const auto rate = [](v4l2_fract interval) { return 1.0 * interval.denominator / std::max(interval.numerator, 1U); };
    std::vector<double> rates;
    v4l2_frmivalenum entry{};
    entry.pixel_format = format;
    entry.width = size.width;
    entry.height = size.height;
    for (; device.ask(VIDIOC_ENUM_FRAMEINTERVALS, &entry) == 0; ++entry.index) {
        if (entry.type == V4L2_FRMIVAL_TYPE_DISCRETE) {
            rates.push_back(rate(entry.discrete));
            continue;
        }
        rates = {rate(entry.stepwise.min)};
        for (const double usual : {60, 30, 15}) {
            if (rate(entry.stepwise.max) <= usual && usual < rates.front())
                rates.push_back(usual);
        }
        break;
    }
    return rates.empty() ? std::vector<double>(1) : rates;
}

} // namespace

std::vector<Format> listFormats(const Device& device)
{
    std::vector<std::uint32_t> offered;
    v4l2_fmtdesc entry{};
    for (entry.type = device.bufferType(); device.ask(VIDIOC_ENUM_FMT, &entry) == 0; ++entry.index)
        offered.push_back(entry.pixelformat);

    std::vector<Format> usable;
    for (const Format& format : formats) {
        const bool isRepeat = !usable.empty() && std::string_view(usable.back().name) == format.name;
        if (!isRepeat && std::ranges::count(offered, format.code) > 0)
            usable.push_back(format);
    }
    return usable;
}

std::vector<CameraMode> listModes(const Device& device)
{
    std::vector<CameraMode> modes;
    for (const Format& format : listFormats(device)) {
        for (const Size size : listSizes(device, format.code)) {
            for (const double rate : listRates(device, format.code, size))
                modes.push_back({size, rate, format.name});
        }
    }
    std::ranges::sort(modes, std::greater{}, [](const CameraMode& mode) {
        const auto isNamed = [&](const Format& format) { return mode.format == format.name; };
        return std::tuple(mode.size.area(), mode.size.width, mode.framesPerSecond,
                          formats.end() - std::ranges::find_if(formats, isNamed));
    });
    return modes;
}

} // namespace houghscope::v4l2
