#include "app/io/camera/v4l2_device.h"

#include <QFile>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <system_error>

namespace houghscope::v4l2 {

QString devicePath(const QString& id)
{
    return id.startsWith('/') ? id : "/dev/video" + id;
}

void fail(int error)
{
    throw std::system_error(error, std::generic_category());
}

Device::Device(const QString& path)
    : m_descriptor(open(QFile::encodeName(path).constData(), O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOCTTY))
{
    if (m_descriptor < 0)
        fail(errno);
    // A USB camera has a second device for its metadata, which only device_caps tells from the first.
    v4l2_capability about{};
    const int error = ask(VIDIOC_QUERYCAP, &about);
    m_abilities = about.capabilities & V4L2_CAP_DEVICE_CAPS ? about.device_caps : about.capabilities;
    m_name = textOf(about.card);
    m_port = textOf(about.bus_info);
    constexpr auto captures = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE;
    constexpr auto isCodec = V4L2_CAP_VIDEO_M2M | V4L2_CAP_VIDEO_M2M_MPLANE | V4L2_CAP_VIDEO_OUTPUT_MPLANE;
    if (error != 0 || !(m_abilities & captures) || m_abilities & isCodec) {
        close(m_descriptor);
        fail(error != 0 ? error : ENOTTY);
    }
}

Device::~Device()
{
    close(m_descriptor);
}

v4l2_buf_type Device::bufferType() const
{
    return m_abilities & V4L2_CAP_VIDEO_CAPTURE ? V4L2_BUF_TYPE_VIDEO_CAPTURE : V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
}

int Device::ask(unsigned long request, void* argument) const
{
    while (ioctl(m_descriptor, request, argument) < 0) {
        if (errno != EINTR)
            return errno;
    }
    return 0;
}

void Device::require(unsigned long request, void* argument) const
{
    if (const int error = ask(request, argument))
        fail(error);
}

} // namespace houghscope::v4l2
