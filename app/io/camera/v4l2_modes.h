#pragma once

#include "app/io/camera/v4l2_device.h"
#include "app/io/ffmpeg/ffmpeg.h"

namespace houghscope::v4l2 {

struct Format {
    std::uint32_t code;
    const char* name;     ///< As in CameraMode.
    AVPixelFormat pixels; ///< None for JPEG.
};

/// Those that the device offers and that can be read, one of each name, cheapest first.
std::vector<Format> listFormats(const Device& device);

/// Largest and fastest first.
std::vector<CameraMode> listModes(const Device& device);

} // namespace houghscope::v4l2
