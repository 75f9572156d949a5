#pragma once

#include "app/io/errors.h"

#include <QString>

#include <memory>

class QImage;

namespace houghscope {

/// Writes a video, for one thread at a time. Every call may throw OutputError.
class Recorder {
public:
    /// Whether the extension is one that can be recorded: mp4, mov or mkv.
    static bool isVideoPath(const QString& path)
    {
        const QString extension = path.right(4).toLower();
        return extension == ".mp4" || extension == ".mov" || extension == ".mkv";
    }

    /// The rate, or 0 if unknown, spaces pictures whose times do not advance.
    Recorder(const QString& path, double framesPerSecond);
    /// Finishes, so that the file is playable whatever ended the recording; but only finish() reports a failure.
    ~Recorder();

    /// The first picture sets the video's size, and later ones are fitted into it. Times may start anywhere.
    void write(const QImage& picture, double timeSeconds);
    /// Only now does the video take the place of an older file. Without a picture, nothing is written: false.
    bool finish();
    /// As OutputFile::commitPartial(). The path is empty if nothing was written.
    QString finishPartial();

private:
    class Encoder;
    std::unique_ptr<Encoder> m_encoder;
};

} // namespace houghscope
