#pragma once

#include "core/frame.h"

#include <optional>
#include <string_view>

// How frames pass from `houghscope frames` to a FrameReader on the same machine.
namespace houghscope {

/// The frame's rows must have no padding.
void writeFrame(const Frame& frame, const std::function<void(std::string_view)>& write);

/// `read` fills the memory that it is given, or is false at the end. Nothing if the stream ends before the frame does.
/// Throws Error for a stream of another version.
std::optional<Frame> readFrame(const std::function<bool(void*, std::size_t)>& read);

} // namespace houghscope
