#include "app/cli/detect_options.h"

#include "app/cli/arguments.h"
#include "app/io/address.h"
#include "app/io/command_text.h"
#include "app/io/extension.h"
#include "app/io/recorder.h"
#include "core/text.h"
#include "core/views.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

Dump parseDump(const QString& text)
{
    std::vector<std::string_view> stages = stageNames();
    stages.front() = "rectified";
    stages.emplace_back("levelled");
    const auto stage = std::ranges::find(stages, text.section('=', 0, 0).toStdString());
    if (stage == stages.end() || !text.contains('='))
        throw ParamError("dump: '" + text.toStdString() + "' is not STAGE=FILE with one of " + joined(stages, ", "));
    if (!hasExtension(text, {"png", "pgm"}))
        throw ParamError("dump: '" + text.toStdString() + "' must end in .png or .pgm");
    const bool isLevelled = *stage == stages.back();
    if ((stage == stages.begin() || isLevelled) && !hasExtension(text, {"png"}))
        throw ParamError("dump: '" + text.toStdString() + "' is in colour, so it must end in .png");
    return {isLevelled ? Stage::Source : static_cast<Stage>(stage - stages.begin()), text.section('=', 1), isLevelled};
}

QString parseOverlay(const QString& path)
{
    if (path.endsWith('/') || QFileInfo(path).isDir())
        return path.endsWith('/') ? path : path + '/';
    if (!hasExtension(path, {"png", "svg"}) && !Recorder::isVideoPath(path))
        throw ParamError("overlay: '" + path.toStdString() +
                         "' must end in .png, .svg, .mp4, .mov or .mkv, or in / for a folder");
    if (Recorder::isVideoPath(path) && path.contains("{frame}"))
        throw ParamError("overlay: a video holds every frame, so its name cannot have {frame}");
    return path;
}

std::int64_t parseFrames(const QString& text)
{
    const std::int64_t frames = text.toLongLong();
    if (frames < 1)
        throw ParamError("frames: '" + text.toStdString() + "' is not a whole number above 0");
    return frames;
}

double parseSeconds(const QString& text)
{
    bool isNumber = false;
    const double seconds = text.toDouble(&isNumber);
    if (!isNumber || std::isnan(seconds) || seconds < 0)
        throw ParamError("reconnect: '" + text.toStdString() + "' is not a number of seconds, or inf");
    return seconds;
}

/// Other users see a process's arguments, but not its environment.
QString parseCamera(QString id)
{
    if (id.startsWith("env:")) {
        const QByteArray variable = id.section(':', 1).toUtf8();
        id = qEnvironmentVariable(variable.constData());
        if (id.isEmpty())
            throw ParamError("camera: the variable " + variable.toStdString() + " is not set; put the address in it");
    }
    return withDefaultPassword(id, qEnvironmentVariable("HOUGHSCOPE_CAMERA_PASSWORD"));
}

} // namespace

std::optional<CameraOptions> cameraOptions(const Arguments& arguments)
{
    if (!arguments.has("camera")) {
        for (const std::string flag : {"camera-mode", "mirror", "camera-lock", "camera-control", "reconnect"}) {
            if (arguments.has(flag))
                throw ParamError(flag + " needs --camera");
        }
        return {};
    }
    CameraOptions camera{parseCamera(arguments.value("camera")), parseCameraMode(arguments.value("camera-mode")),
                         arguments.has("mirror"), arguments.has("camera-lock")};
    for (const QString& text : arguments.values("camera-control")) {
        bool isNumber = false;
        camera.controls[text.section('=', 0, 0)] = text.section('=', 1).toInt(&isNumber);
        if (!isNumber)
            throw ParamError("camera-control: '" + text.toStdString() + "' is not like brightness=128");
    }
    return camera;
}

DetectOptions detectOptions(const Arguments& arguments)
{
    const std::string command(arguments.command().name);
    DetectOptions options;
    options.params = arguments.params();
    options.device = arguments.deviceOptions();
    options.inputs = arguments.inputs();
    options.camera = cameraOptions(arguments);
    if (!options.camera && options.inputs.isEmpty())
        throw ParamError(command + " needs a picture, a video, a folder or --camera ID");
    if (options.camera && !options.inputs.isEmpty())
        throw ParamError(command + " reads files or a camera, not both");
    if (std::ranges::count_if(options.inputs, isStandardInput) > 1)
        throw ParamError("standard input can be read only once; give - once");
    if (arguments.has("reconnect"))
        options.reconnectSeconds = parseSeconds(arguments.value("reconnect"));
    if (arguments.has("frames"))
        options.maxFrames = parseFrames(arguments.value("frames"));
    if (arguments.has("output"))
        options.output = arguments.value("output");
    options.overwrite = arguments.has("overwrite");
    if (arguments.has("format"))
        options.format = static_cast<ExportFormat>(arguments.choice("format"));
    else if (hasExtension(options.output, {"csv"}))
        options.format = ExportFormat::Csv;
    if (arguments.has("overlay"))
        options.overlay = parseOverlay(arguments.value("overlay"));
    options.report = arguments.value("report");
    if (arguments.has("report") && !hasExtension(options.report, {"html", "htm"}))
        throw ParamError("report: '" + options.report.toStdString() + "' must end in .html");
    for (const QString& text : arguments.values("dump"))
        options.dumps.push_back(parseDump(text));
    if (std::ranges::any_of(options.dumps, &Dump::isLevelled))
        options.params.derive.set(static_cast<std::size_t>(Derivation::Tilt));
    options.rois = arguments.value("rois");
    if (arguments.has("rois") && !hasExtension(options.rois, {"zip"}))
        throw ParamError("rois: '" + options.rois.toStdString() + "' must end in .zip");
    return options;
}

} // namespace houghscope
