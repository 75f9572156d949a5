#pragma once

#include "app/io/orientation.h"

class QImage;
class QIODevice;

namespace houghscope {

/// From the number that TIFF and EXIF give it, 1 to 8. Any other is upright.
Orientation exifOrientation(int code);

/// Qt reads neither format's EXIF. `image` is the decoded PNG, whose texts are where older programs put it.
Orientation pngOrientation(QIODevice& file, const QImage& image);
Orientation webpOrientation(QIODevice& file);

} // namespace houghscope
