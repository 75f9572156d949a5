#pragma once

#include "core/frame.h"
#include "core/stage_view.h"

#include <QImage>

namespace houghscope {

/// Grey stays grey, and transparency is laid over white. A deep picture is not yet stretched. Throws LimitError.
Frame frameFromImage(const QImage& image, const PixelAllocator& allocator = allocatePixels);

/// A copy of what Pipeline::render() gave.
QImage imageFromPlane(const Plane<Rgba>& plane);

/// Saves atomically, as PNG or binary PGM by the extension. Throws OutputError.
void saveDump(const QString& path, const Plane<std::uint8_t>& plane);

/// `format` is one of QImageWriter's. Throws OutputError, which names `path`.
QByteArray encodeImage(const QImage& image, const char* format, const QString& path);

} // namespace houghscope
