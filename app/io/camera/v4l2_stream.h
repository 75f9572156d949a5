#pragma once

#include "app/io/camera/v4l2_modes.h"
#include "app/io/ffmpeg/frame_converter.h"

#include <chrono>
#include <span>

namespace houghscope::v4l2 {

/// Pictures flowing through the driver's buffers.
class Stream {
public:
    Stream(const QString& path, const CameraMode& mode);

    bool isJpeg() const { return m_format.pixels == AV_PIX_FMT_NONE; }
    Scan scan() const;

    /// Empties the driver's queue, so that delay never builds up, and holds on to the last picture in it. Returns how
    /// many the camera has taken since the last call. Nothing is held if the queue filled up long ago.
    int takeNewest(std::chrono::milliseconds longestWait);

    /// What was taken, until the next call; null if that is nothing, or not whole. For raw pixels and for JPEG.
    const AVFrame* picture();
    const AVPacket* packet();

private:
    struct Unmap {
        std::size_t bytes = 0;
        void operator()(std::uint8_t* start) const;
    };
    using Mapping = std::unique_ptr<std::uint8_t, Unmap>;

    void setFormat(Size size);
    void setRate(double framesPerSecond) const;
    void mapBuffers();
    void giveBack();

    Device m_device;
    Format m_format;
    v4l2_pix_format_mplane m_layout{}; ///< Also for a device with one plane.
    std::vector<std::vector<Mapping>> m_buffers;
    std::optional<std::uint32_t> m_held;
    std::optional<std::uint32_t> m_sequence; ///< The driver's number for the last picture.
    std::chrono::steady_clock::time_point m_lastTaken = std::chrono::steady_clock::now();
    std::vector<std::span<std::uint8_t>> m_planes; ///< The used part of the held buffer; none if it is damaged.
    av::Ptr<AVFrame> m_picture = av::own(av_frame_alloc());
    av::Ptr<AVPacket> m_packet = av::own(av_packet_alloc());
};

} // namespace houghscope::v4l2
