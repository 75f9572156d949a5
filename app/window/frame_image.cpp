#include "app/window/frame_image.h"

#include "core/stored_picture.h"

#include <algorithm>

namespace houghscope {
QImage imageOf(const Frame& frame, int step)
{
    QImage image(std::max(1, frame.size.width / step), std::max(1, frame.size.height / step), QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const Rgba colour = colourAt(frame, x * step, y * step);
            row[x] = qRgb(colour.red, colour.green, colour.blue);
        }
    }
    return image;
}

} // namespace houghscope
