#include "app/cli/picture_outputs.h"

#include "app/cli/console.h"
#include "app/io/annotated.h"
#include "app/io/files.h"
#include "app/io/picture.h"
#include "app/io/recorder.h"
#include "core/calibration.h"
#include "core/pipeline.h"
#include "ui/overlay/overlay_painter.h"

#include <QDir>

namespace houghscope {
namespace {

/// In a folder, each input's overlay is of the kind that suits it.
QString overlayPattern(const QString& overlay, SourceKind kind)
{
    if (!overlay.endsWith('/'))
        return overlay;
    if (kind == SourceKind::Sequence)
        return overlay + "{name}-{frame}.png";
    return overlay + (kind == SourceKind::Picture ? "{name}.png" : "{name}.mp4");
}

} // namespace

PictureOutputs::PictureOutputs(const DetectOptions& options, const QStringList& files)
    : m_options(options)
    , m_paths(files, options.overwrite)
{
    if (options.output != "-") {
        m_paths.require(options.output, OutputKind::Results);
        m_paths.claim(options.output, OutputKind::Results);
    }
    if (!options.report.isEmpty()) {
        m_paths.require(options.report, OutputKind::Report);
        m_paths.claim(options.report, OutputKind::Report);
    }
    if (!options.rois.isEmpty()) {
        m_paths.require(options.rois, OutputKind::Results);
        m_paths.claim(options.rois, OutputKind::Results);
    }
    beginInput({});
    refuseClashes(files);
    if (options.overlay.endsWith('/') && !QDir().mkpath(options.overlay))
        throw OutputError(options.overlay.toStdString(), "the folder cannot be created; check its permissions");
}

PictureOutputs::~PictureOutputs()
{
    finish(false);
}

void PictureOutputs::refuseClashes(const QStringList& files) const
{
    for (const Output& output : m_outputs) {
        if (files.size() > 1 && !output.pattern.contains("{name}") && !Recorder::isVideoPath(output.pattern))
            throw ParamError(std::string(output.stage ? "dump: " : "overlay: ") + output.pattern.toStdString() +
                             " can hold only one of " + std::to_string(files.size()) + " inputs; put {name} in it");
        for (const QString& file : files)
            m_paths.require(expandPattern(output.pattern, file, 0), OutputKind::Picture);
    }
}

void PictureOutputs::beginInput(const SourceInfo& info)
{
    m_input = info;
    m_isFirstFrame = true;
    m_outputs.clear();
    for (const Dump& dump : m_options.dumps)
        m_outputs.push_back({dump.stage, dump.pattern, true, {}, dump.isLevelled});
    if (!m_options.overlay.isEmpty())
        m_outputs.push_back({{}, overlayPattern(m_options.overlay, info.kind), true, {}});
    // A video that is not named after its input takes them all, one after another.
    if (m_options.overlay != m_recordingPath)
        finish(true);
}

QString PictureOutputs::pathFor(Output& output, const Frame& frame)
{
    QString path = expandPattern(output.pattern, QString::fromStdString(frame.source), frame.index);
    if (m_recorder && path == m_recordingPath)
        return path;
    if (m_isFirstFrame) {
        m_paths.claim(path, OutputKind::Picture);
    } else if (output.pattern.contains("{frame}")) {
        m_paths.check(path, OutputKind::Picture);
    } else {
        complain(path.toStdString() + " holds only the first frame; put {frame} in its name to keep them all");
        output.isOpen = false;
        return {};
    }
    return path;
}

void PictureOutputs::fetch(Pipeline& pipeline, const Analysis& analysis)
{
    const Result& result = analysis.result;
    for (Output& output : m_outputs) {
        if (output.isOpen && output.isLevelled)
            output.colour = imageFromPlane(warpedPicture(
                result.frame, levellingWarp(result.resolved, result.frame.size, analysis.derived.tiltDeg.value_or(0))));
        else if (output.isOpen && output.stage == Stage::Source)
            output.colour = rectifiedPicture(pipeline);
        else if (output.isOpen && output.stage)
            output.dump = pipeline.dump({*output.stage, 0, {}});
        else if (output.isOpen)
            m_picture = imageFromPlane(pipeline.render({}, result.frame.size));
    }
}

void PictureOutputs::write(const Analysis& analysis)
{
    for (Output& output : m_outputs) {
        try {
            const QString path = output.isOpen ? pathFor(output, analysis.result.frame) : QString();
            if (path.isEmpty())
                continue;
            if (output.stage == Stage::Source)
                saveFile(path, encodeImage(std::exchange(output.colour, {}), "png", path));
            else if (output.stage)
                saveDump(path, std::exchange(output.dump, {}));
            else
                writeOverlay(path, analysis);
            if (!Recorder::isVideoPath(path))
                rememberOutput(path, OutputKind::Picture);
        } catch (const OutputError& error) {
            complain(error.what());
            output.isOpen = false;
            m_failed = true;
        }
    }
    m_isFirstFrame = false;
}

void PictureOutputs::writeOverlay(const QString& path, const Analysis& analysis)
{
    const QImage picture = std::exchange(m_picture, {});
    const Overlay overlay = exportOverlay(analysis);
    if (!Recorder::isVideoPath(path)) {
        saveAnnotated(path, picture, overlay, QString::fromStdString(analysis.result.frame.source));
        return;
    }
    if (!m_recorder) {
        m_recorder = std::make_unique<Recorder>(path, m_input.framesPerSecond);
        m_recordingPath = path;
    }
    m_recorder->write(annotated(picture, overlay), analysis.result.frame.timeSeconds);
}

void PictureOutputs::finish(bool isComplete)
{
    try {
        const auto recorder = std::move(m_recorder);
        if (recorder && isComplete) {
            if (recorder->finish())
                rememberOutput(m_recordingPath, OutputKind::Picture);
        } else if (const QString saved = recorder ? recorder->finishPartial() : QString(); !saved.isEmpty()) {
            reportPartial(m_recordingPath, saved, OutputKind::Picture);
        }
    } catch (const OutputError& error) {
        complain(error.what());
        m_failed = true;
    }
}

} // namespace houghscope
