#pragma once

#include "app/io/source.h"

class QIODevice;

namespace houghscope {

std::unique_ptr<Source> openFolder(const QString& path, const PixelAllocator& allocator);

/// Null if the contents are not a picture.
std::unique_ptr<Source> openStill(const QString& path, const PixelAllocator& allocator);

std::unique_ptr<Source> openVideo(const QString& path, const PixelAllocator& allocator);

/// Gives each frame as soon as it has come.
std::unique_ptr<Source> openPipedVideo(std::unique_ptr<QIODevice> pipe, const QString& name,
                                       const PixelAllocator& allocator);

/// Returns once the first picture has come.
std::unique_ptr<Source> openNetworkCamera(const CameraOptions& options, const PixelAllocator& allocator,
                                          const std::stop_token& cancel);

/// Stretches the deep frames of a picture, video or camera, which come without pixels, all between the same levels.
std::unique_ptr<Source> withSteadyLevels(std::unique_ptr<Source> source, const PixelAllocator& allocator);

/// Calls `read`, and makes a frame that is too large an InputError that names its source.
template <typename Read>
auto namingLimits(const QString& name, Read read)
{
    try {
        return read();
    } catch (const LimitError& error) {
        throw InputError(name.toStdString(), error.what());
    } catch (const std::bad_alloc&) {
        throw InputError(name.toStdString(), "there is not enough memory for this picture with these parameters; use "
                                             "coarser steps, higher thresholds or a smaller picture");
    }
}

} // namespace houghscope
