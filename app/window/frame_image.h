#pragma once

#include "core/frame.h"

#include <QImage>

namespace houghscope {

/// Every `step`th pixel of a source's frame, without the device. YUV colours are approximate; the rest is exact.
QImage imageOf(const Frame& frame, int step = 1);

} // namespace houghscope
