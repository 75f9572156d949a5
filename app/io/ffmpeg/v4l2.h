#pragma once

#include "app/io/source.h"

/// All that is particular to Linux about cameras.
namespace houghscope::v4l2 {

inline constexpr const char* demuxer = "v4l2";

/// The device of a CameraInfo::id, which may also be a path already.
QString devicePath(const QString& id);

/// Fills in the camera and returns 0, or returns errno. ENOTTY says that the device does not capture video.
int query(const QString& path, CameraInfo& camera);

/// FFmpeg's name for one of CameraMode's formats.
const char* inputFormat(const QString& format);

} // namespace houghscope::v4l2
