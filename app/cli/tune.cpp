#include "core/tuning/tune.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/first_frame.h"
#include "app/cli/output_paths.h"
#include "app/io/command_text.h"
#include "app/io/files.h"
#include "app/io/labels.h"
#include "app/io/preset.h"
#include "app/io/stop_signals.h"
#include "core/formats/preset.h"
#include "core/tuning/wording.h"

#include <QFileInfo>

namespace houghscope {
namespace {

// Every frame is held for the whole search.
constexpr std::size_t maxHeldBytes = std::size_t{4} << 30U;

/// A folder gives those of its pictures that have labels.
QStringList labelledPictures(const QStringList& inputs)
{
    QStringList pictures;
    for (const QString& input : inputs) {
        if (!QFileInfo(input).isDir()) {
            pictures << input;
            continue;
        }
        QStringList listed = listFolder(input);
        const auto skipped = listed.removeIf([](const QString& path) { return !QFileInfo::exists(labelPath(path)); });
        if (listed.isEmpty())
            throw InputError(input.toStdString(), "no picture in it has labels; save them as NAME.csv beside each");
        if (skipped > 0)
            complain(input.toStdString() + ": passing over " + std::to_string(skipped) + " without NAME.csv");
        pictures << listed;
    }
    return pictures;
}

void checkOutput(const QString& output, const QStringList& pictures, bool overwrite)
{
    QStringList inputs = pictures;
    for (const QString& picture : pictures)
        inputs << labelPath(picture);
    OutputPaths(inputs, overwrite).require(output, OutputKind::Preset);
}

/// Reports each picture that cannot be used, and goes on.
std::vector<LabelledFrame> readLabelledFrames(const QStringList& pictures, const Params& params)
{
    std::vector<LabelledFrame> frames;
    std::size_t bytes = 0;
    for (const QString& picture : pictures) {
        try {
            const Frame frame = firstFrame(picture);
            if (!QFileInfo::exists(labelPath(picture)))
                throw InputError(picture.toStdString(),
                                 "it has no labels; list the wanted shapes in " + labelPath(picture).toStdString());
            frames.push_back({frame, examplesOf(loadLabels(labelPath(picture)), params), {}, true});
            bytes += byteCount(frame.size, frame.format);
        } catch (const InputError& error) {
            complain(error.what());
        }
        if (bytes > maxHeldBytes)
            throw LimitError("the pictures take more than 4 GB once decoded; tune on fewer");
    }
    return frames;
}

std::string scoreLine(const MatchCounts& counts)
{
    return "F1 " + QString::number(counts.f1(), 'f', 3).toStdString() + " (" + countsText(counts) + ")\n";
}

Tuning tuneWithProgress(Pipeline& pipeline, const std::vector<LabelledFrame>& frames, const Params& start)
{
    Progress progress(true);
    std::int64_t runs = 0;
    return tune(pipeline, frames, start, [&](double done) {
        progress.show(done, ++runs);
        return !stopRequested();
    });
}

} // namespace

int runTune(const Arguments& arguments)
{
    const Params start = arguments.params();
    const QString path = arguments.value("output");
    if (arguments.inputs().isEmpty() || path.isEmpty() || path == "-")
        throw ParamError("tune needs pictures with labels, and a file for --output PRESET");
    const QStringList pictures = labelledPictures(arguments.inputs());
    checkOutput(path, pictures, arguments.has("overwrite"));
    const std::vector<LabelledFrame> frames = readLabelledFrames(pictures, start);
    if (frames.empty())
        return exitFailedFile;
    if (std::ranges::all_of(frames, [](const LabelledFrame& labelled) { return labelled.wanted.empty(); }))
        throw Error("the labels list no shape; add at least one that is wanted");

    Pipeline pipeline{Device(arguments.deviceOptions())};
    deferStopSignals();
    OutputFile output(path); // Fails before the search rather than after it.
    const Tuning tuning = tuneWithProgress(pipeline, frames, start);
    output.write(formatPreset(tuning.params));
    QString saved = path;
    if (tuning.isCancelled)
        saved = output.commitPartial();
    else
        output.commit();

    const Changes changes = changesBetween(start, tuning.params);
    print("Before: " + scoreLine(tuning.before) + "After:  " + scoreLine(tuning.after) +
          "Change: " + (changes.empty() ? "none" : flagsText(changes).toStdString()) + "\n");
    if (tuning.isCancelled)
        complain("stopped early; " + saved.toStdString() + " holds the best so far");
    obeyStopSignal();
    return std::ssize(frames) == pictures.size() ? exitDone : exitFailedFile;
}

} // namespace houghscope
