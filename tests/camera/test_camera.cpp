// A V4L2 camera for tests, at /dev/video0 for any program that has this library in LD_PRELOAD. It hides real ones.
//
// TEST_CAMERA_STATE may name a file, which is read at every call and holds some of these words:
//   busy, denied, stalled, failing (after each picture), unplugged, moved (to /dev/video2)
//   twin (a second of the same name at /dev/video1, which stays plugged in), other-port
//   padded (rows), planes (the multi-planar interface), rec709, full-range, interlaced, fixed (no controls)
//   crowded (48 nodes of an image processor come first, and the camera is /dev/video70)
// TEST_CAMERA_JPEG may name a 640 x 480 picture, which adds the format MJPEG.
// TEST_CAMERA_CONTROLS may name a file, which is given the controls' values whenever one is set.

#include "tests/camera/controls.h"
#include "tests/camera/picture.h"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdarg>
#include <cstring>
#include <deque>
#include <fstream>
#include <string>
#include <tuple>

namespace houghscope::test_camera {
namespace {

struct Mode {
    std::uint32_t format;
    std::uint32_t width;
    std::uint32_t height;
    v4l2_fract interval;
};

constexpr std::array allModes{
    Mode{V4L2_PIX_FMT_YUYV, 640, 480, {1, 30}},   Mode{V4L2_PIX_FMT_YUYV, 1280, 720, {1, 10}},
    Mode{V4L2_PIX_FMT_YUYV, 160, 120, {1, 1000}}, Mode{V4L2_PIX_FMT_YUYV, 360, 240, {1001, 30'000}},
    Mode{V4L2_PIX_FMT_NV12, 320, 240, {1, 30}},   Mode{V4L2_PIX_FMT_YUV420, 200, 160, {1, 30}},
    Mode{V4L2_PIX_FMT_GREY, 320, 240, {1, 60}},   Mode{V4L2_PIX_FMT_Y16, 240, 180, {1, 30}},
    Mode{V4L2_PIX_FMT_MJPEG, 640, 480, {1, 30}}};
constexpr std::uint32_t bufferCount = 8;
constexpr std::uint32_t planeBytes = 2 << 20;
constexpr std::uint32_t maxPlanes = 3;

std::string readNamedFile(const char* variable)
{
    const char* path = std::getenv(variable);
    std::ifstream file(path ? path : "", std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

bool stateIs(const char* word)
{
    return readNamedFile("TEST_CAMERA_STATE").find(word) != std::string::npos;
}

/// Those of one format, or the first of each format for 0.
std::vector<Mode> modes(std::uint32_t format)
{
    std::vector<Mode> found;
    for (Mode mode : allModes) {
        if (stateIs("planes") && mode.format == V4L2_PIX_FMT_NV12)
            mode.format = V4L2_PIX_FMT_NV12M;
        const bool isOffered = mode.format != V4L2_PIX_FMT_MJPEG || std::getenv("TEST_CAMERA_JPEG");
        if (isOffered && (format ? mode.format == format : found.empty() || found.back().format != mode.format))
            found.push_back(mode);
    }
    return found;
}

Mode nearestMode(std::uint32_t format, std::uint32_t width)
{
    const std::vector<Mode> candidates = modes(format);
    const auto exact = std::ranges::find(candidates, width, &Mode::width);
    if (exact != candidates.end())
        return *exact;
    return candidates.empty() ? allModes.front() : candidates.front();
}

std::uint32_t bufferType()
{
    return stateIs("planes") ? V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE : V4L2_BUF_TYPE_VIDEO_CAPTURE;
}

/// One opening of the device: a timer that ticks for each frame, and a memory file for the buffers.
class Camera {
public:
    Camera(int timer, bool isProcessorNode, bool isTwin)
        : m_timer(timer)
        , m_isProcessorNode(isProcessorNode)
        , m_isTwin(isTwin)
    {
    }
    Camera(const Camera&) = delete;
    Camera& operator=(const Camera&) = delete;
    ~Camera() { syscall(SYS_close, m_memory); }

    int memory() const { return m_memory; }

    /// Returns errno.
    int control(std::uint32_t request, void* argument)
    {
        m_isGone = m_isGone || (stateIs("unplugged") && !m_isTwin);
        if (m_isGone) {
            resetControls();
            return ENODEV;
        }
        switch (request) {
        case VIDIOC_S_FMT:
            return stateIs("busy") ? EBUSY : setFormat(*static_cast<v4l2_format*>(argument));
        case VIDIOC_G_FMT:
            return getFormat(*static_cast<v4l2_format*>(argument));
        case VIDIOC_S_PARM: {
            const v4l2_fract wanted = static_cast<v4l2_streamparm*>(argument)->parm.capture.timeperframe;
            return wanted.numerator * m_mode.interval.denominator == wanted.denominator * m_mode.interval.numerator
                       ? 0
                       : EINVAL;
        }
        case VIDIOC_REQBUFS:
            static_cast<v4l2_requestbuffers*>(argument)->count = bufferCount;
            return ftruncate(m_memory, offsetOf(bufferCount, 0)) == 0 ? 0 : errno;
        case VIDIOC_QUERYBUF:
            return describeBuffer(*static_cast<v4l2_buffer*>(argument));
        case VIDIOC_QBUF:
            m_empty.push_back(static_cast<v4l2_buffer*>(argument)->index);
            return 0;
        case VIDIOC_DQBUF:
            return dequeue(*static_cast<v4l2_buffer*>(argument));
        case VIDIOC_STREAMON:
            return m_isProcessorNode
                       ? ENOLINK
                       : setTimer(1'000'000'000L * m_mode.interval.numerator / m_mode.interval.denominator);
        case VIDIOC_STREAMOFF:
            return setTimer(0);
        default:
            return describe(request, argument);
        }
    }

private:
    static std::uint32_t offsetOf(std::uint32_t buffer, std::uint32_t plane)
    {
        return (buffer * maxPlanes + plane) * planeBytes;
    }

    int describe(std::uint32_t request, void* argument) const
    {
        switch (request) {
        case VIDIOC_QUERYCAP: {
            auto& about = *static_cast<v4l2_capability*>(argument) = {};
            std::ranges::copy(std::string_view("Test camera"), about.card);
            const std::string_view port = stateIs("other-port") ? "usb-3" : "usb-1";
            std::ranges::copy(m_isTwin ? "usb-2" : port, about.bus_info);
            about.device_caps = (stateIs("planes") ? V4L2_CAP_VIDEO_CAPTURE_MPLANE : V4L2_CAP_VIDEO_CAPTURE) |
                                V4L2_CAP_STREAMING | (m_isProcessorNode ? V4L2_CAP_IO_MC : 0);
            about.capabilities = about.device_caps | V4L2_CAP_DEVICE_CAPS;
            return 0;
        }
        case VIDIOC_ENUM_FMT:
            return listFormat(*static_cast<v4l2_fmtdesc*>(argument));
        case VIDIOC_ENUM_FRAMESIZES:
            return listSize(*static_cast<v4l2_frmsizeenum*>(argument));
        case VIDIOC_ENUM_FRAMEINTERVALS: {
            auto& entry = *static_cast<v4l2_frmivalenum*>(argument);
            entry.type = V4L2_FRMIVAL_TYPE_DISCRETE;
            entry.discrete = nearestMode(entry.pixel_format, entry.width).interval;
            return entry.index == 0 ? 0 : EINVAL;
        }
        default:
            return stateIs("fixed") ? ENOTTY : answerControls(request, argument);
        }
    }

    static int listFormat(v4l2_fmtdesc& entry)
    {
        if (entry.type != bufferType() || entry.index >= modes(0).size())
            return EINVAL;
        entry.pixelformat = modes(0)[entry.index].format;
        return 0;
    }

    /// NV12 gives a range of sizes, as the cameras of small computers do.
    static int listSize(v4l2_frmsizeenum& entry)
    {
        if (entry.index >= modes(entry.pixel_format).size())
            return EINVAL;
        const Mode mode = modes(entry.pixel_format)[entry.index];
        entry.type = mode.format == V4L2_PIX_FMT_NV12 ? V4L2_FRMSIZE_TYPE_STEPWISE : V4L2_FRMSIZE_TYPE_DISCRETE;
        if (entry.type == V4L2_FRMSIZE_TYPE_STEPWISE)
            entry.stepwise = {32, mode.width, 2, 32, mode.height, 2};
        else
            entry.discrete = {mode.width, mode.height};
        return 0;
    }

    int setFormat(v4l2_format& format)
    {
        // Both kinds of format begin with the same fields.
        m_mode = nearestMode(format.fmt.pix.pixelformat, format.fmt.pix.width);
        const std::string jpeg = readNamedFile("TEST_CAMERA_JPEG");
        m_planes = m_mode.format == V4L2_PIX_FMT_MJPEG
                       ? std::vector<Plane>{{0, {jpeg.begin(), jpeg.end()}}}
                       : drawPicture(m_mode.format, m_mode.width, m_mode.height, stateIs("padded") ? 64 : 0);
        return getFormat(format);
    }

    int getFormat(v4l2_format& format) const
    {
        if (format.type != bufferType())
            return EINVAL;
        const auto fill = [this](auto& fields) {
            fields.pixelformat = m_mode.format;
            fields.width = m_mode.width;
            fields.height = m_mode.height;
            fields.field = stateIs("interlaced") ? V4L2_FIELD_INTERLACED : V4L2_FIELD_NONE;
            fields.colorspace = stateIs("rec709") ? V4L2_COLORSPACE_REC709 : V4L2_COLORSPACE_SRGB;
            fields.quantization = stateIs("full-range") ? V4L2_QUANTIZATION_FULL_RANGE : V4L2_QUANTIZATION_DEFAULT;
        };
        if (V4L2_TYPE_IS_MULTIPLANAR(format.type)) {
            fill(format.fmt.pix_mp);
            format.fmt.pix_mp.num_planes = m_planes.size();
            for (std::size_t i = 0; i < m_planes.size(); ++i)
                format.fmt.pix_mp.plane_fmt[i].bytesperline = m_planes[i].stride;
        } else {
            fill(format.fmt.pix);
            format.fmt.pix.priv = V4L2_PIX_FMT_PRIV_MAGIC;
            format.fmt.pix.bytesperline = m_planes.empty() ? 0 : m_planes[0].stride;
        }
        return 0;
    }

    /// The multi-planar interface may begin a plane some way into its memory, and here it does.
    int describeBuffer(v4l2_buffer& buffer) const
    {
        if (buffer.type != bufferType())
            return EINVAL;
        for (std::uint32_t i = 0; i < m_planes.size(); ++i) {
            const std::uint32_t offset = offsetOf(buffer.index, i);
            const std::uint32_t lead = V4L2_TYPE_IS_MULTIPLANAR(buffer.type) ? 128 : 0;
            const std::vector<std::uint8_t>& bytes = m_planes[i].bytes;
            const std::uint32_t used = lead + pwrite(m_memory, bytes.data(), bytes.size(), offset + lead);
            if (lead > 0) {
                buffer.m.planes[i] = {used, planeBytes, {offset}, lead, {}};
            } else {
                buffer.bytesused = used;
                buffer.length = planeBytes;
                buffer.m.offset = offset;
            }
        }
        return 0;
    }

    int setTimer(long nanoseconds) const
    {
        const itimerspec period{{0, nanoseconds}, {0, nanoseconds}};
        return timerfd_settime(m_timer, 0, &period, nullptr) == 0 ? 0 : errno;
    }

    /// As in a driver, each tick fills a queued buffer, and is lost if there is none.
    int dequeue(v4l2_buffer& buffer)
    {
        if (stateIs("failing") && m_gavePicture)
            return EIO;
        std::uint64_t ticks = 0;
        if (m_filled.empty() && (read(m_timer, &ticks, sizeof ticks) < 0 || stateIs("stalled")))
            return EAGAIN;
        for (std::uint32_t tick = 0; tick < ticks && !m_empty.empty(); ++tick) {
            m_filled.emplace_back(m_empty.front(), m_sequence + tick);
            m_empty.pop_front();
        }
        m_sequence += ticks;
        if (m_filled.empty())
            return EAGAIN;
        std::tie(buffer.index, buffer.sequence) = m_filled.front();
        m_filled.pop_front();
        m_gavePicture = true;
        return describeBuffer(buffer);
    }

    int m_timer;
    bool m_isProcessorNode;
    bool m_isTwin;
    int m_memory = memfd_create("test camera", MFD_CLOEXEC);
    Mode m_mode = allModes.front();
    std::vector<Plane> m_planes;
    std::deque<std::uint32_t> m_empty;
    std::deque<std::pair<std::uint32_t, std::uint32_t>> m_filled; ///< Each buffer, with its picture's number.
    std::uint32_t m_sequence = 0;
    bool m_isGone = false;
    bool m_gavePicture = false;
};

// Plain data, because the hooks are called before any constructor has run and after every destructor.
std::array<std::atomic<Camera*>, 1024> cameras{};

Camera* cameraAt(int descriptor)
{
    return descriptor >= 0 && descriptor < std::ssize(cameras) ? cameras[descriptor].load() : nullptr;
}

int failWith(int error)
{
    errno = error;
    return -1;
}

int openFile(const char* path, int flags, mode_t mode)
{
    if (!std::string_view(path).starts_with("/dev/video"))
        return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
    const long number = std::strtol(path + std::strlen("/dev/video"), nullptr, 10);
    const bool isProcessorNode = stateIs("crowded") && number < 48;
    const int place = stateIs("moved") ? 2 : 0;
    const bool isTwin = stateIs("twin") && number == 1;
    const bool isThere = isProcessorNode || number == (stateIs("crowded") ? 70 : place);
    if (!isTwin && (!isThere || stateIs("unplugged")))
        return failWith(ENOENT);
    if (stateIs("denied"))
        return failWith(EACCES);
    const int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | (flags & O_NONBLOCK ? TFD_NONBLOCK : 0));
    cameras.at(timer) = new Camera(timer, isProcessorNode, isTwin);
    return timer;
}

} // namespace
} // namespace houghscope::test_camera

using namespace houghscope::test_camera;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved ones.
extern "C" {

int open(const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return openFile(path, flags, mode);
}

int ioctl(int descriptor, unsigned long request, ...) noexcept
{
    va_list rest;
    va_start(rest, request);
    void* argument = va_arg(rest, void*);
    va_end(rest);
    Camera* camera = cameraAt(descriptor);
    if (!camera && static_cast<std::uint32_t>(request) == VIDIOC_QBUF)
        std::abort(); // A buffer has outlived its camera.
    if (!camera)
        return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
    const int error = camera->control(static_cast<std::uint32_t>(request), argument);
    return error ? failWith(error) : 0;
}

void* mmap(void* address, size_t length, int protection, int flags, int descriptor, off_t offset) noexcept
{
    const Camera* camera = cameraAt(descriptor);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system call returns the address as a number.
    return reinterpret_cast<void*>(
        syscall(SYS_mmap, address, length, protection, flags, camera ? camera->memory() : descriptor, offset));
}

int close(int descriptor)
{
    if (cameraAt(descriptor))
        delete cameras[descriptor].exchange(nullptr);
    return static_cast<int>(syscall(SYS_close, descriptor));
}

[[gnu::alias("open")]] int open64(const char* path, int flags, ...);
[[gnu::alias("mmap")]] void* mmap64(void* address, size_t length, int protection, int flags, int descriptor,
                                    off64_t offset) noexcept;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
