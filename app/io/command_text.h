#pragma once

#include "app/io/source.h"
#include "core/param_table.h"

namespace houghscope {

/// The arguments that name this input to a command. A password is left out.
QStringList inputWords(const QString& input);
QStringList inputWords(const CameraOptions& camera);

/// A `houghscope detect` command for a POSIX shell, with the parameters that differ from their defaults.
QString detectCommand(QStringList input, const Params& params);

/// The flags that make these changes, for a POSIX shell.
QString flagsText(const Changes& changes);

/// As `--camera-mode` takes it: 1280x720@30:mjpeg, or any of the three parts.
QString formatCameraMode(const CameraMode& mode);
/// Throws ParamError.
CameraMode parseCameraMode(const QString& text);

} // namespace houghscope
