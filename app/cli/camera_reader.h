#pragma once

#include "app/io/source.h"

namespace houghscope {

/// A camera as the commands read it: Ctrl-C ends any wait, and a network camera that is lost is waited for.
class CameraReader {
public:
    /// Throws as openCamera() does.
    CameraReader(const CameraOptions& options, double reconnectSeconds, const PixelAllocator& allocator);

    SourceInfo info() { return m_camera->info(); }
    /// Nothing after Ctrl-C. Throws InputError.
    std::optional<Frame> next();

private:
    std::unique_ptr<Source> m_camera;
    double m_reconnectSeconds;
};

} // namespace houghscope
