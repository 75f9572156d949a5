#pragma once

#include "app/io/source.h"

namespace houghscope {

/// Of a picture or a video. Throws InputError.
inline Frame firstFrame(const QString& path)
{
    const std::optional<Frame> frame = openInput(path)->next();
    if (!frame)
        throw InputError(path.toStdString(), "there is no frame in it");
    return *frame;
}

} // namespace houghscope
