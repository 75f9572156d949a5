#include "app/io/camera/v4l2_stream.h"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
}

#include <poll.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>

namespace houghscope::v4l2 {
namespace {

/// With few, a slow reader would find them all filled long ago.
constexpr std::uint32_t wantedBuffers = 32;
constexpr std::chrono::milliseconds maxPictureAge{100};

/// A v4l2_buffer whose planes are asked for in the same way on either kind of device.
class Buffer {
public:
    explicit Buffer(const Device& device, std::uint32_t index = 0)
    {
        m_buffer.type = device.bufferType();
        m_buffer.memory = V4L2_MEMORY_MMAP;
        m_buffer.index = index;
        if (V4L2_TYPE_IS_MULTIPLANAR(m_buffer.type)) {
            m_buffer.m.planes = m_planes.data();
            m_buffer.length = m_planes.size();
        }
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    v4l2_buffer* get() { return &m_buffer; }

    v4l2_plane plane(std::size_t index) const
    {
        if (V4L2_TYPE_IS_MULTIPLANAR(m_buffer.type))
            return m_planes.at(index);
        return {m_buffer.bytesused, m_buffer.length, {m_buffer.m.offset}, 0, {}};
    }

private:
    v4l2_buffer m_buffer{};
    std::array<v4l2_plane, VIDEO_MAX_PLANES> m_planes{};
};

v4l2_pix_format_mplane layoutOf(const v4l2_format& format)
{
    if (V4L2_TYPE_IS_MULTIPLANAR(format.type))
        return format.fmt.pix_mp;
    const v4l2_pix_format& single = format.fmt.pix;
    v4l2_pix_format_mplane layout{};
    layout.width = single.width;
    layout.height = single.height;
    layout.pixelformat = single.pixelformat;
    layout.field = single.field;
    layout.colorspace = single.colorspace;
    layout.num_planes = 1;
    layout.plane_fmt[0].bytesperline = single.bytesperline;
    if (single.priv == V4L2_PIX_FMT_PRIV_MAGIC) {
        layout.ycbcr_enc = static_cast<std::uint8_t>(single.ycbcr_enc);
        layout.quantization = static_cast<std::uint8_t>(single.quantization);
    }
    return layout;
}

void describeColour(const v4l2_pix_format_mplane& layout, AVFrame& picture)
{
    const std::uint32_t space = layout.colorspace;
    int encoding = layout.ycbcr_enc;
    if (encoding == V4L2_YCBCR_ENC_DEFAULT)
        encoding = V4L2_MAP_YCBCR_ENC_DEFAULT(space);
    int quantization = layout.quantization;
    if (quantization == V4L2_QUANTIZATION_DEFAULT)
        quantization = V4L2_MAP_QUANTIZATION_DEFAULT(false, space, encoding);
    // The encodings of high definition are all nearest to BT.709.
    const bool is601 =
        encoding == V4L2_YCBCR_ENC_601 || encoding == V4L2_YCBCR_ENC_XV601 || encoding == V4L2_YCBCR_ENC_SYCC;
    picture.colorspace = is601 ? AVCOL_SPC_SMPTE170M : AVCOL_SPC_BT709;
    picture.color_range = quantization == V4L2_QUANTIZATION_FULL_RANGE ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
}

Format findFormat(const Device& device, const QString& name)
{
    for (const Format& format : listFormats(device)) {
        if (name == format.name)
            return format;
    }
    fail(EINVAL);
}

} // namespace

void Stream::Unmap::operator()(std::uint8_t* start) const
{
    munmap(start, bytes);
}

// Closing the device ends the stream, so there is nothing to undo.
Stream::Stream(const QString& path, const CameraMode& mode)
    : m_device(path)
    , m_format(findFormat(m_device, mode.format))
{
    setFormat(mode.size);
    if (mode.framesPerSecond > 0)
        setRate(mode.framesPerSecond);
    mapBuffers();
    int type = m_device.bufferType();
    m_device.require(VIDIOC_STREAMON, &type);
}

void Stream::setFormat(Size size)
{
    v4l2_format format{};
    format.type = m_device.bufferType();
    m_device.require(VIDIOC_G_FMT, &format);
    const auto choose = [&](auto& fields) {
        const Size present{static_cast<int>(fields.width), static_cast<int>(fields.height)};
        fields = {};
        fields.width = (size == Size{} ? present : size).width;
        fields.height = (size == Size{} ? present : size).height;
        fields.pixelformat = m_format.code;
    };
    if (V4L2_TYPE_IS_MULTIPLANAR(format.type)) {
        choose(format.fmt.pix_mp);
    } else {
        choose(format.fmt.pix);
        format.fmt.pix.priv = V4L2_PIX_FMT_PRIV_MAGIC;
    }
    m_device.require(VIDIOC_S_FMT, &format);

    m_layout = layoutOf(format);
    const bool stacksFields = m_layout.field == V4L2_FIELD_SEQ_TB || m_layout.field == V4L2_FIELD_SEQ_BT;
    if (m_layout.pixelformat != m_format.code || stacksFields || m_layout.num_planes == 0)
        fail(EINVAL);
    m_picture->format = m_format.pixels;
    m_picture->width = static_cast<int>(m_layout.width);
    m_picture->height = static_cast<int>(m_layout.height);
    describeColour(m_layout, *m_picture);
}

/// A camera with one rate may not know the call.
void Stream::setRate(double framesPerSecond) const
{
    const AVRational rate = av_d2q(framesPerSecond, 1'000'000);
    v4l2_streamparm parameters{};
    parameters.type = m_device.bufferType();
    parameters.parm.capture.timeperframe = {static_cast<std::uint32_t>(rate.den), static_cast<std::uint32_t>(rate.num)};
    if (const int error = m_device.ask(VIDIOC_S_PARM, &parameters); error != 0 && error != ENOTTY)
        fail(error);
}

void Stream::mapBuffers()
{
    v4l2_requestbuffers request{};
    request.count = wantedBuffers;
    request.type = m_device.bufferType();
    request.memory = V4L2_MEMORY_MMAP;
    m_device.require(VIDIOC_REQBUFS, &request);
    if (request.count < 2)
        fail(ENOMEM);
    for (std::uint32_t index = 0; index < request.count; ++index) {
        Buffer buffer(m_device, index);
        m_device.require(VIDIOC_QUERYBUF, buffer.get());
        std::vector<Mapping>& planes = m_buffers.emplace_back();
        for (std::size_t i = 0; i < m_layout.num_planes; ++i) {
            const v4l2_plane plane = buffer.plane(i);
            void* start = mmap(nullptr, plane.length, PROT_READ | PROT_WRITE, MAP_SHARED, m_device.descriptor(),
                               plane.m.mem_offset);
            if (start == MAP_FAILED)
                fail(errno);
            planes.emplace_back(static_cast<std::uint8_t*>(start), Unmap{plane.length});
        }
        m_device.require(VIDIOC_QBUF, buffer.get());
    }
}

Scan Stream::scan() const
{
    if (m_layout.field == V4L2_FIELD_INTERLACED_BT)
        return Scan::BottomFieldFirst;
    return V4L2_FIELD_IS_INTERLACED(m_layout.field) ? Scan::TopFieldFirst : Scan::Progressive;
}

void Stream::giveBack()
{
    m_planes.clear();
    if (const auto index = std::exchange(m_held, std::nullopt))
        m_device.require(VIDIOC_QBUF, Buffer(m_device, *index).get());
}

int Stream::takeNewest(std::chrono::milliseconds longestWait)
{
    const std::ptrdiff_t queued = std::ssize(m_buffers) - m_held.has_value();
    giveBack();
    pollfd ready{m_device.descriptor(), POLLIN, 0};
    poll(&ready, 1, static_cast<int>(longestWait.count()));
    int taken = 0;
    int captured = 0;
    for (; taken < std::ssize(m_buffers); ++taken) {
        Buffer buffer(m_device);
        const int error = m_device.ask(VIDIOC_DQBUF, buffer.get());
        if (error == EAGAIN)
            break;
        if (error != 0)
            fail(error);
        giveBack();
        m_held = buffer.get()->index;
        // Some drivers leave the sequence at 0.
        const std::uint32_t sequence = buffer.get()->sequence;
        captured += std::max(1, static_cast<int>(sequence - m_sequence.value_or(sequence)));
        m_sequence = sequence;
        const std::vector<Mapping>& mappings = m_buffers.at(*m_held);
        for (std::size_t i = 0; i < mappings.size() && !(buffer.get()->flags & V4L2_BUF_FLAG_ERROR); ++i) {
            const std::size_t end = std::min<std::size_t>(buffer.plane(i).bytesused, mappings[i].get_deleter().bytes);
            const std::size_t begin = std::min<std::size_t>(buffer.plane(i).data_offset, end);
            m_planes.emplace_back(mappings[i].get() + begin, end - begin);
        }
    }
    // A driver that has run out of buffers drops the newer pictures, not the older.
    const auto now = std::chrono::steady_clock::now();
    if (now - std::exchange(m_lastTaken, now) > maxPictureAge && taken >= queued)
        giveBack();
    return captured;
}

const AVFrame* Stream::picture()
{
    if (m_planes.empty())
        return nullptr;
    const int shiftY = av_pix_fmt_desc_get(m_format.pixels)->log2_chroma_h;
    std::span<std::uint8_t> rest;
    for (int i = 0; i < av_pix_fmt_count_planes(m_format.pixels); ++i) {
        const int rowBytes = av_image_get_linesize(m_format.pixels, m_picture->width, i);
        const int rows = i == 0 ? m_picture->height : AV_CEIL_RSHIFT(m_picture->height, shiftY);
        // Where the chroma follows in the same buffer, its rows are padded in proportion.
        int stride = m_format.pixels == AV_PIX_FMT_YUV420P ? m_picture->linesize[0] / 2 : m_picture->linesize[0];
        if (i < std::ssize(m_planes)) {
            rest = m_planes[i];
            stride = static_cast<int>(m_layout.plane_fmt[i].bytesperline);
        }
        stride = std::max(stride, rowBytes);
        const std::ptrdiff_t planeBytes = std::ptrdiff_t{stride} * rows;
        if (std::ssize(rest) < planeBytes - (stride - rowBytes))
            return nullptr;
        m_picture->data[i] = rest.data();
        m_picture->linesize[i] = stride;
        rest = rest.subspan(std::min(planeBytes, std::ssize(rest)));
    }
    return m_picture.get();
}

const AVPacket* Stream::packet()
{
    if (m_planes.empty() || m_planes[0].empty())
        return nullptr;
    // A decoder copies a packet that owns no buffer, and so never keeps the driver's.
    m_packet->data = m_planes[0].data();
    m_packet->size = static_cast<int>(m_planes[0].size());
    return m_packet.get();
}

} // namespace houghscope::v4l2
