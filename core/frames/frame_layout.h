#pragma once

#include "core/frame.h"

namespace houghscope {

/// For Yuv420, of the Y plane.
inline std::size_t pixelBytes(PixelFormat format)
{
    return format == PixelFormat::Yuv420 ? 1 : byteCount({1, 1}, format);
}

inline std::size_t rowStrideOf(const Frame& frame)
{
    return frame.rowStride != 0 ? frame.rowStride : frame.size.width * pixelBytes(frame.format);
}

/// A buffer that was filled again has the same address, but its frame has another owner.
inline bool isSameMemory(const std::shared_ptr<const std::uint8_t>& a, const std::shared_ptr<const std::uint8_t>& b)
{
    return a == b && !a.owner_before(b) && !b.owner_before(a);
}

} // namespace houghscope
