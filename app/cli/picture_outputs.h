#pragma once

#include "app/cli/detect_options.h"
#include "app/cli/output_paths.h"

namespace houghscope {

class Pipeline;
class Recorder;

/// The dumps and overlays of one run of `detect`.
class PictureOutputs {
public:
    /// Throws ParamError if an output, `--output` included, would overwrite an input or has no room for them all.
    PictureOutputs(const DetectOptions& options, const QStringList& files);
    ~PictureOutputs();

    /// Call before an input's first frame.
    void beginInput(const SourceInfo& info);
    /// The result must be the pipeline's last. An output that fails is reported, and left out until the next input.
    void write(Pipeline& pipeline, const Result& result, const Tracks* tracks);
    void finish();

    bool failed() const { return m_failed; }

private:
    struct Output {
        std::optional<Stage> stage; ///< None for the overlay.
        QString pattern;
        bool isOpen = true;
    };

    void refuseClashes(const QStringList& files) const;
    /// Empty if this frame is not to be saved.
    QString pathFor(Output& output, const Frame& frame);
    void writeOverlay(const QString& path, Pipeline& pipeline, const Result& result, const Tracks* tracks);

    const DetectOptions& m_options;
    OutputPaths m_paths;
    std::vector<Output> m_outputs;
    SourceInfo m_input;
    bool m_isFirstFrame = true;
    std::unique_ptr<Recorder> m_recorder;
    QString m_recordingPath;
    bool m_failed = false;
};

} // namespace houghscope
