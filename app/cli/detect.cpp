#include "app/cli/batch_analyzer.h"
#include "app/cli/camera_reader.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/frames_ahead.h"
#include "app/cli/input_hints.h"
#include "app/cli/picture_outputs.h"
#include "app/io/decoders.h"
#include "app/io/files.h"
#include "app/io/report/report.h"
#include "app/io/stop_signals.h"
#include "app/io/warning_tally.h"
#include "core/calibration.h"
#include "core/export.h"
#include "core/verdicts.h"

namespace houghscope {
namespace {

void keep(OutputFile& file, const QString& path, OutputKind kind, bool isComplete)
{
    if (isComplete) {
        file.commit();
        rememberOutput(path, kind);
    } else {
        reportPartial(path, file.commitPartial(), kind);
    }
}

/// One run of `detect` or `inspect`.
class DetectRun {
public:
    explicit DetectRun(DetectOptions options)
        : m_options(std::move(options))
        , m_files(listFiles())
        , m_pictures(m_options, m_files)
        , m_analyzer(m_options.device)
        , m_output(m_options.output)
        , m_progress(m_options.output != "-" || !outputIsTerminal())
    {
        if (!m_options.report.isEmpty())
            m_reportFile.emplace(m_options.report);
        if (!m_options.rois.isEmpty())
            m_roiFile.emplace(m_options.rois);
        if (m_options.plan)
            m_report.setPlan(*m_options.plan);
    }

    /// Whatever ends the run, the results up to then are kept.
    int run()
    {
        deferStopSignals();
        m_output.write(m_options.plan ? inspectionHeader(m_options.format)
                                      : exportHeader(m_options.format, m_options.params));
        int status = exitDone;
        try {
            if (m_options.camera)
                readCamera(*m_options.camera);
            else
                readFiles();
        } catch (const InputError& error) {
            fail(error.what());
        } catch (const DeviceError& error) {
            complain(error.what());
            status = exitNoDevice;
        }
        endStream();
        // Ctrl-C is the proper end of a camera, but leaves a batch unfinished.
        const bool isComplete = m_options.camera || (status == exitDone && !stopRequested());
        m_pictures.finish(isComplete);
        save(m_reportFile, m_options.report, OutputKind::Report, isComplete, [&] { return m_report.page(isComplete); });
        save(m_roiFile, m_options.rois, OutputKind::Results, isComplete,
             [&] { return QByteArray::fromStdString(m_rois.zip()); });
        if (status == exitDone && (m_failed || m_pictures.failed()))
            status = exitFailedFile;
        if (status == exitDone && m_failedCheck)
            status = exitFailedCheck;
        if (m_frames > 0)
            keep(m_output, m_options.output, OutputKind::Results, isComplete || m_options.output == "-");
        return status;
    }

private:
    void fail(std::string_view message)
    {
        complain(message);
        m_report.addFailure(message);
        m_failed = true;
    }

    void save(std::optional<OutputFile>& file, const QString& path, OutputKind kind, bool isComplete,
              const std::function<QByteArray()>& contents)
    {
        if (!file || m_frames == 0)
            return;
        try {
            file->write(contents());
            keep(*file, path, kind, isComplete);
        } catch (const OutputError& error) {
            fail(error.what());
        }
    }

    QStringList listFiles()
    {
        QStringList files;
        for (const QString& input : std::as_const(m_options.inputs)) {
            try {
                files << filesOf(input);
            } catch (const InputError& error) {
                fail(error.what());
            }
        }
        return files;
    }

    void beginInput(const SourceInfo& info)
    {
        endStream();
        m_pictures.beginInput(info);
        m_hints.beginInput(info);
        m_isStack = m_files.size() > 1 || info.kind != SourceKind::Picture;
        if (m_options.plan && isStream(info.kind))
            m_tally.emplace();
    }

    /// A stream without any part has not passed.
    void endStream()
    {
        if (!m_tally)
            return;
        PartTally tally = std::move(*m_tally);
        m_tally.reset();
        write(tally.finish());
        m_failedCheck = m_failedCheck || tally.failedCount() > 0 || tally.partCount() == 0;
        if (!m_streamName.empty())
            complain(std::exchange(m_streamName, {}) + ": " + tally.text());
    }

    /// One frame keeps a CPU busy. Tracks and an estimated lens carry over, and pictures come from the one pipeline.
    bool overlapsFrames() const
    {
        const Params& params = m_options.params;
        const std::optional<Device>& device = m_analyzer.device();
        return device && device->variant() == KernelVariant::Gpu && !params.track && !params.lens.isAuto &&
               m_pictures.isEmpty() && !m_reportFile;
    }

    void readFiles()
    {
        BatchReader reader(m_files, m_options.maxFrames, m_analyzer.pixelAllocator());
        FramesAhead frames(reader, overlapsFrames() ? m_analyzer.device() : std::nullopt,
                           std::bind_front(&DetectRun::analyze, this));
        qsizetype current = -1;
        for (auto item = frames.next(); item && !stopRequested(); item = frames.next()) {
            if (!item->error.empty()) {
                fail(item->error);
                continue;
            }
            if (std::exchange(current, item->input) != item->input) {
                beginInput(item->info);
            }
            if (!process(item->frame, std::move(item->detected)))
                frames.skip(current);

            const auto count = std::clamp<std::int64_t>(item->info.frameCount, 1, m_options.maxFrames);
            const double part = std::min(1.0, static_cast<double>(item->frame.index + 1) / static_cast<double>(count));
            m_progress.show((static_cast<double>(current) + part) / static_cast<double>(m_files.size()), m_frames);
        }
    }

    /// Nothing is read ahead, so that every result is of the newest frame.
    void readCamera(const CameraOptions& options)
    {
        CameraReader camera(options, m_options.reconnectSeconds, m_analyzer.pixelAllocator());
        beginInput(camera.info());
        std::int64_t captured = 0;
        while (m_frames < m_options.maxFrames && !stopRequested()) {
            const std::optional<Frame> frame = camera.next();
            if (!frame || !process(*frame, {}))
                break;
            captured = frame->index + 1;
            m_progress.show(0, m_frames);
        }
        if (captured > m_frames)
            complain(std::to_string(captured - m_frames) + " of the camera's " + std::to_string(captured) +
                     " frames were dropped to keep up");
    }

    /// False if the frame is past a limit, as the rest of its input will be.
    bool process(const Frame& frame, std::optional<DetectedFrame> detected)
    {
        try {
            namingLimits(QString::fromStdString(frame.source),
                         [&] { write(detected ? std::move(*detected) : detect(frame)); });
            return true;
        } catch (const InputError& error) {
            fail(error.what());
            return false;
        }
    }

    void write(const std::optional<CountedPart>& part)
    {
        if (!part)
            return;
        if (m_options.perPart)
            m_output.write(exportInspection(m_options.format, part->result, part->inspection));
        if (m_reportFile)
            m_report.addPart(part->result, part->inspection);
    }

    void write(DetectedFrame detected)
    {
        Analysis& analysis = detected.analysis;
        std::optional<Inspection>& inspection = analysis.inspection;
        if (inspection && m_tally) {
            m_streamName = analysis.result.frame.source;
            write(m_tally->add(analysis.result, *inspection));
        } else if (inspection && !inspection->passes) {
            m_failedCheck = true;
        }
        if (!inspection)
            m_output.write(detected.text);
        else if (!m_tally || !m_options.perPart)
            m_output.write(exportInspection(m_options.format, analysis.result, *inspection));
        ++m_frames;
        reportNewWarnings(analysis.result);
        m_pictures.write(analysis);
        if (m_roiFile)
            m_rois.add(analysis, m_isStack ? static_cast<int>(m_frames) : 0);
        if (m_reportFile)
            m_report.add(analysis);
    }

    void reportNewWarnings(const Result& result)
    {
        // CSV has no place for them, so there each source gets its own.
        if (std::exchange(m_warnedSource, result.frame.source) != result.frame.source &&
            m_options.format == ExportFormat::Csv)
            m_warnings = {};
        for (const std::string& warning : m_warnings.add(result))
            complain(result.frame.source + ": " + warning);
    }

    /// Runs on any thread.
    DetectedFrame analyze(Analyzer& analyzer, const Frame& frame) const
    {
        // A script would take uncalibrated numbers for calibrated ones.
        if (const std::string mismatch = calibrationMismatch(m_options.params, frame.size); !mismatch.empty())
            throw LimitError(mismatch);
        if (m_options.plan)
            return {analyzer.inspect(frame, *m_options.plan), {}};
        DetectedFrame detected{analyzer.run(frame, m_options.params), {}};
        detected.text = exportFrame(m_options.format, detected.analysis);
        return detected;
    }

    /// All that needs the device, so that it can be done again on another before anything is written.
    DetectedFrame detect(const Frame& frame)
    {
        DetectedFrame detected;
        m_analyzer.run(frame, [&](Analyzer& analyzer) {
            detected = analyze(analyzer, frame);
            m_pictures.fetch(analyzer.pipeline(), detected.analysis);
            if (m_reportFile)
                m_report.fetch(analyzer.pipeline(), detected.analysis);
        });
        return detected;
    }

    DetectOptions m_options;
    bool m_failed = false;
    bool m_failedCheck = false;
    std::optional<PartTally> m_tally; ///< Of the video or camera that is being inspected.
    std::string m_streamName;
    Report m_report;
    std::optional<OutputFile> m_reportFile;
    RoiSet m_rois;
    std::optional<OutputFile> m_roiFile;
    bool m_isStack = false;
    QStringList m_files;
    PictureOutputs m_pictures;
    BatchAnalyzer m_analyzer;
    InputHints m_hints{m_options};
    OutputFile m_output;
    Progress m_progress;
    std::int64_t m_frames = 0;
    std::string m_warnedSource;
    WarningTally m_warnings;
};

} // namespace

int runDetect(const Arguments& arguments)
{
    return runBatch(detectOptions(arguments));
}

int runBatch(DetectOptions options)
{
    const bool isLive = options.camera.has_value();
    int status = exitDone;
    try {
        status = DetectRun(std::move(options)).run();
    } catch (const OutputError&) {
        obeyStopSignal(); // A reader that has had enough, such as `head`, is no error.
        throw;
    }
    if (!isLive)
        obeyStopSignal();
    return status;
}

} // namespace houghscope
