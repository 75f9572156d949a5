#pragma once

#include "app/io/source.h"

#include <linux/videodev2.h>

/// All that is particular to Linux about cameras. Failures are thrown as std::system_error.
namespace houghscope::v4l2 {

inline constexpr int maxDevices = 256; ///< The kernel's VIDEO_NUM_DEVICES.

/// The device of a CameraInfo::id, which may also be a path already.
QString devicePath(const QString& id);

/// An open device that captures video. ENOTTY says that it is something else.
class Device {
public:
    explicit Device(const QString& path);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    int descriptor() const { return m_descriptor; }
    const QString& name() const { return m_name; }
    /// Where it is plugged in.
    const QString& port() const { return m_port; }
    v4l2_buf_type bufferType() const;
    /// One of the many outputs of an image processor, which gives nothing until libcamera or media-ctl has set it up.
    bool needsMediaController() const { return m_abilities & V4L2_CAP_IO_MC; }

    /// Returns errno, or 0.
    int ask(unsigned long request, void* argument) const;
    void require(unsigned long request, void* argument) const;

private:
    int m_descriptor;
    std::uint32_t m_abilities = 0;
    QString m_name;
    QString m_port;
};

[[noreturn]] void fail(int error);

/// From one of the driver's fields of fixed length.
template <typename Field>
QString textOf(const Field& field)
{
    const auto* letters = reinterpret_cast<const char*>(std::data(field));
    return QString::fromUtf8(letters, static_cast<qsizetype>(qstrnlen(letters, std::size(field))));
}

} // namespace houghscope::v4l2
