#include "app/io/ffmpeg/v4l2.h"

#include <QFile>
#include <QScopeGuard>

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace houghscope {
namespace {

struct Format {
    std::uint32_t code;
    const char* name;
    const char* inputFormat;
};

/// Cheapest to decode first, but colour before grey.
constexpr std::array formats{
    Format{V4L2_PIX_FMT_NV12, "nv12", "nv12"},    Format{V4L2_PIX_FMT_YUV420, "yuv420", "yuv420p"},
    Format{V4L2_PIX_FMT_YUYV, "yuyv", "yuyv422"}, Format{V4L2_PIX_FMT_UYVY, "uyvy", "uyvy422"},
    Format{V4L2_PIX_FMT_BGR24, "bgr", "bgr24"},   Format{V4L2_PIX_FMT_RGB24, "rgb", "rgb24"},
    Format{V4L2_PIX_FMT_MJPEG, "mjpeg", "mjpeg"}, Format{V4L2_PIX_FMT_JPEG, "jpeg", "mjpeg"},
    Format{V4L2_PIX_FMT_GREY, "gray", "gray"},    Format{V4L2_PIX_FMT_Y16, "gray16", "gray16le"}};

constexpr int mostDevices = 64;

const Format* findFormat(const QString& name)
{
    return std::ranges::find_if(formats, [&](const Format& format) { return name == format.name; });
}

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

std::vector<Size> listSizes(int device, std::uint32_t format)
{
    std::vector<Size> sizes;
    v4l2_frmsizeenum entry{};
    for (entry.pixel_format = format; ioctl(device, VIDIOC_ENUM_FRAMESIZES, &entry) == 0; ++entry.index) {
        if (entry.type != V4L2_FRMSIZE_TYPE_DISCRETE)
            return sizesWithin(entry.stepwise);
        sizes.push_back({static_cast<int>(entry.discrete.width), static_cast<int>(entry.discrete.height)});
    }
    return sizes.empty() ? std::vector<Size>(1) : sizes;
}

std::vector<double> listRates(int device, std::uint32_t format, Size size)
{
    const auto rate = [](v4l2_fract interval) { return 1.0 * interval.denominator / std::max(interval.numerator, 1U); };
    std::vector<double> rates;
    v4l2_frmivalenum entry{};
    entry.pixel_format = format;
    entry.width = size.width;
    entry.height = size.height;
    for (; ioctl(device, VIDIOC_ENUM_FRAMEINTERVALS, &entry) == 0; ++entry.index) {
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

std::vector<CameraMode> listModes(int device)
{
    std::vector<std::uint32_t> offered;
    v4l2_fmtdesc entry{};
    for (entry.type = V4L2_BUF_TYPE_VIDEO_CAPTURE; ioctl(device, VIDIOC_ENUM_FMT, &entry) == 0; ++entry.index)
        offered.push_back(entry.pixelformat);

    std::vector<CameraMode> modes;
    for (const Format& format : formats) {
        if (std::ranges::find(offered, format.code) == offered.end())
            continue;
        for (const Size size : listSizes(device, format.code)) {
            for (const double rate : listRates(device, format.code, size))
                modes.push_back({size, rate, format.name});
        }
    }
    std::ranges::sort(modes, std::greater{}, [](const CameraMode& mode) {
        return std::tuple(mode.size.area(), mode.size.width, mode.framesPerSecond,
                          formats.end() - findFormat(mode.format));
    });
    return modes;
}

} // namespace

QString v4l2::devicePath(const QString& id)
{
    return id.startsWith('/') ? id : "/dev/video" + id;
}

int v4l2::query(const QString& path, CameraInfo& camera)
{
    const int device = open(QFile::encodeName(path).constData(), O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (device < 0)
        return errno;
    const auto closer = qScopeGuard([device] { close(device); });

    // A USB camera has a second device for its metadata, which only device_caps tells from the first.
    v4l2_capability about{};
    if (ioctl(device, VIDIOC_QUERYCAP, &about) < 0)
        return errno;
    const std::uint32_t abilities = about.capabilities & V4L2_CAP_DEVICE_CAPS ? about.device_caps : about.capabilities;
    if (!(abilities & V4L2_CAP_VIDEO_CAPTURE))
        return ENOTTY;
    const auto* card = reinterpret_cast<const char*>(about.card);
    camera.name = QString::fromUtf8(card, static_cast<qsizetype>(qstrnlen(card, sizeof about.card)));
    camera.modes = listModes(device);
    return 0;
}

const char* v4l2::inputFormat(const QString& format)
{
    return findFormat(format)->inputFormat;
}

std::vector<CameraInfo> listCameras()
{
    std::vector<CameraInfo> cameras;
    for (int number = 0; number < mostDevices; ++number) {
        const QString id = QString::number(number);
        CameraInfo camera{id, v4l2::devicePath(id) + " (no permission; join the group video)", {}};
        if (const int error = v4l2::query(v4l2::devicePath(id), camera); error == 0 || error == EACCES)
            cameras.push_back(std::move(camera));
    }
    return cameras;
}

} // namespace houghscope
