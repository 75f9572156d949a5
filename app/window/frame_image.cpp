#include "app/window/frame_image.h"

#include "core/frame_colours.h"

#include <algorithm>

namespace houghscope {
QImage imageOf(const Frame& frame, int step)
{
    QImage image(std::max(1, frame.size.width / step), std::max(1, frame.size.height / step), QImage::Format_RGBX8888);
    const auto width = static_cast<std::size_t>(image.width());
    for (int y = 0; y < image.height(); ++y)
        readColours(frame, 0, y * step, step, {reinterpret_cast<Rgba*>(image.scanLine(y)), width});
    // The only format that Qt scales and draws without converting it each time.
    image.convertTo(QImage::Format_RGB32);
    return image;
}

} // namespace houghscope
