#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/input_hints.h"
#include "app/cli/output_paths.h"
#include "app/io/command_text.h"
#include "app/io/files.h"
#include "app/io/labels.h"
#include "app/io/preset.h"
#include "app/io/stop_signals.h"
#include "core/labels.h"
#include "core/levels.h"
#include "core/preset.h"
#include "core/tuning.h"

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
        QStringList listed = filesOf(input);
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

/// Reads the frames that have labels.
class LabelledFrames {
public:
    /// Reports each picture that cannot be used, and goes on.
    LabelledFrames(const QStringList& pictures, const Params& params)
    {
        for (const QString& picture : pictures) {
            try {
                std::ranges::move(read(picture, params), std::back_inserter(m_frames));
            } catch (const InputError& error) {
                complain(error.what());
                m_hasFailed = true;
            } catch (const ParamError& error) {
                complain(labelPath(picture).toStdString() + ": " + error.what());
                m_hasFailed = true;
            }
        }
    }

    const std::vector<LabelledFrame>& frames() const { return m_frames; }
    bool hasFailed() const { return m_hasFailed; }

private:
    std::vector<LabelledFrame> read(const QString& picture, const Params& params)
    {
        const auto source = openFile(picture);
        const QString labels = labelPath(picture);
        if (!QFileInfo::exists(labels))
            throw InputError(picture.toStdString(),
                             "it has no labels; list the wanted shapes in " + labels.toStdString());
        const std::string path = QFileInfo(picture).absoluteFilePath().toStdString();
        std::vector<LabelledFrame> frames;
        for (const auto& [index, rows] : labelsByFrame(loadLabels(labels), path, source->info().frameCount > 1)) {
            const Frame frame = hold(*source, index == anyFrame ? 0 : index);
            const LabelledExamples examples = examplesOf(rows, frame.size, params);
            if (!examples.warning.empty())
                complain(labels.toStdString() + ": " + examples.warning);
            frames.push_back({frame, examples.wanted, {}, true});
        }
        return frames;
    }

    Frame hold(Source& source, std::int64_t index)
    {
        source.seek(index);
        const std::optional<Frame> frame = source.next();
        if (!frame)
            throw ParamError("it has rows of frame " + std::to_string(index) + ", but " +
                             source.info().name.toStdString() + " ends before that");
        m_bytes +=
            byteCount(frame->size, frame->format) + (frame->deep ? frame->deep->sampleCount() * sizeof(float) : 0);
        if (m_bytes > maxHeldBytes)
            throw LimitError("the labelled frames take more than 4 GB once decoded; tune on fewer");
        return *frame;
    }

    std::vector<LabelledFrame> m_frames;
    std::size_t m_bytes = 0;
    bool m_hasFailed = false;
};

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
    const LabelledFrames read(pictures, start);
    const std::vector<LabelledFrame>& frames = read.frames();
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
    rememberOutput(saved, OutputKind::Preset);

    const Changes changes = changesBetween(start, tuning.params);
    print("Before: " + scoreLine(tuning.before) + "After:  " + scoreLine(tuning.after) +
          "Change: " + (changes.empty() ? "none" : flagsText(changes).toStdString()) + "\n");
    if (tuning.isCancelled)
        complain("stopped early; " + saved.toStdString() + " holds the best so far");
    obeyStopSignal();
    return read.hasFailed() ? exitFailedFile : exitDone;
}

} // namespace houghscope
