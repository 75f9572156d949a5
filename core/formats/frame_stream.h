#pragma once

#include "core/frame.h"

#include <optional>
#include <string_view>

// How frames pass from `houghscope frames` to a FrameReader on the same machine.
namespace houghscope {

/// The frame's rows must have no padding.
void writeFrame(const Frame& frame, const std::function<void(std::string_view)>& write);

/// From a file descriptor. Nothing if the stream ends before the frame does. Throws Error for a stream of another
/// version.
std::optional<Frame> readFrame(int stream);

} // namespace houghscope
