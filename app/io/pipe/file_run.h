#pragma once

#include "app/io/pipe/file_ends.h"

namespace houghscope {

/// Parts files that follow each other. A picture is given as soon as its last byte has come, where FFmpeg's parsers
/// would wait for the start of the next.
class FileRun {
public:
    /// Whether the input begins with a file that must be read whole, or with HTTP MJPEG's first boundary.
    static bool begins(StandardInput& input);

    explicit FileRun(std::unique_ptr<StandardInput> input);

    /// Null at the end. Text between the files and a photo's trailer are passed over, and anything else is an
    /// InputError, after which it may be called again.
    std::unique_ptr<Spool> next();

private:
    const PipedFormat* skipToFile();

    std::unique_ptr<StandardInput> m_input;
    quint32 m_companions = 0;
    bool m_followsJpeg = false;
    bool m_expectsMotionClip = false;
    bool m_hasFailed = false;
};

} // namespace houghscope
