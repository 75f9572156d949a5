#pragma once

#include "core/frame.h"

#include <optional>
#include <string_view>
#include <vector>

namespace houghscope {

/// The frames of pictures, videos, folders or a camera, exactly as the window and `detect` get them. The houghscope
/// program decodes them, so it must be installed, but this library needs no decoder. A camera's frame is the newest
/// at the moment that it is asked for.
class FrameReader {
public:
    /// `inputs` are as `detect` takes them: `{"clip.mp4"}`, or `{"--camera", "0"}`. Throws Error.
    explicit FrameReader(const std::vector<std::string>& inputs, const std::string& program = "houghscope");
    FrameReader(FrameReader&&) noexcept;
    FrameReader& operator=(FrameReader&&) noexcept;
    ~FrameReader();

    /// Nothing at the end. If an input failed, that is thrown as an Error after the other inputs' frames.
    std::optional<Frame> next();

    /// Whether next() has something to give, or comes to have within this time.
    bool waitForFrame(int milliseconds) const;

private:
    class Process;
    std::unique_ptr<Process> m_process;
};

// How frames pass from `houghscope frames` to a FrameReader on the same machine.

/// The frame's rows must have no padding.
void writeFrame(const Frame& frame, const std::function<void(std::string_view)>& write);

/// `read` fills the memory that it is given, or is false at the end. Nothing if the stream ends before the frame does.
/// Throws Error for a stream of another version.
std::optional<Frame> readFrame(const std::function<bool(void*, std::size_t)>& read);

} // namespace houghscope
