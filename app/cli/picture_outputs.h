#pragma once

#include "app/cli/detect_options.h"
#include "app/cli/output_paths.h"
#include "core/analyzer.h"
#include "core/stage_view.h"

#include <QImage>

namespace houghscope {

class Recorder;

/// The dumps and overlays of one run of `detect`.
class PictureOutputs {
public:
    /// Throws ParamError if an output, `--output` and `--report` included, may not be written or has no room for all
    /// the inputs.
    PictureOutputs(const DetectOptions& options, const QStringList& files);
    ~PictureOutputs();

    /// Call before an input's first frame.
    void beginInput(const SourceInfo& info);
    /// Takes the pictures of the pipeline's last run off the device.
    void fetch(Pipeline& pipeline, const Analysis& analysis);
    /// Saves what was fetched. An output that fails is reported, and left out until the next input.
    void write(const Analysis& analysis);
    /// An incomplete video does not replace an older one.
    void finish(bool isComplete);

    bool isEmpty() const { return m_outputs.empty(); }
    bool failed() const { return m_failed; }

private:
    struct Output {
        std::optional<Stage> stage; ///< None for the overlay.
        QString pattern;
        bool isOpen = true;
        Plane<std::uint8_t> dump;
        bool isLevelled = false;
        QImage colour = {}; // NOLINT(readability-redundant-member-init): lets it be left out.
    };

    void refuseClashes(const QStringList& files) const;
    /// Empty if this frame is not to be saved.
    QString pathFor(Output& output, const Frame& frame);
    void writeOverlay(const QString& path, const Analysis& analysis);

    const DetectOptions& m_options;
    OutputPaths m_paths;
    std::vector<Output> m_outputs;

    QImage m_picture;
    SourceInfo m_input;
    bool m_isFirstFrame = true;
    std::unique_ptr<Recorder> m_recorder;
    QString m_recordingPath;
    bool m_failed = false;
};

} // namespace houghscope
