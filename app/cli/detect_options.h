#pragma once

#include "app/io/source.h"
#include "core/device.h"
#include "core/export.h"
#include "core/stage_view.h"

#include <limits>

namespace houghscope {

class Arguments;

struct Dump {
    Stage stage = Stage::Edges; ///< Source stands for the corrected and rectified picture, in colour.
    QString pattern;
    bool isLevelled = false; ///< For Source: it is turned level instead.
};

struct DetectOptions {
    QStringList inputs;
    std::optional<CameraOptions> camera;
    double reconnectSeconds = 120;
    std::int64_t maxFrames = std::numeric_limits<std::int64_t>::max();
    ExportFormat format = ExportFormat::JsonLines;
    QString output = "-";
    QString overlay; ///< A pattern, or a folder with a slash at its end.
    std::vector<Dump> dumps;
    QString report;
    QString rois;
    bool overwrite = false;
    Params params;
    DeviceOptions device;
    std::optional<Plan> plan; ///< For `inspect`, with `params` as its own.
    bool perPart = false;
};

/// Throws ParamError.
DetectOptions detectOptions(const Arguments& arguments);

/// Nothing without --camera. Throws ParamError.
std::optional<CameraOptions> cameraOptions(const Arguments& arguments);

} // namespace houghscope
