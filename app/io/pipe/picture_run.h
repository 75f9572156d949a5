#pragma once

#include "app/io/pipe/standard_input.h"

#include <memory>

namespace houghscope {

/// Parts PNG, JPEG, BMP, PGM or PPM files that follow each other. Each is given as soon as its last byte has come,
/// where FFmpeg's parsers would wait for the start of the next.
class PictureRun {
public:
    /// Whether the input begins with one of those, or with HTTP MJPEG's first boundary.
    static bool begins(StandardInput& input);

    explicit PictureRun(std::unique_ptr<StandardInput> input);

    /// Empty at the end. What lies between the files is passed over. Throws InputError, and has then ended.
    QByteArray next();

private:
    QByteArray takeFile();

    std::unique_ptr<StandardInput> m_input;
    quint32 m_companions = 0;
};

} // namespace houghscope
