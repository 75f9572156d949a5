#include "app/io/address.h"
#include "app/io/decoders.h"
#include "app/io/recorder.h"

#include <QIODevice>

namespace houghscope {
namespace {

constexpr const char* stillsOnly = "this build handles still pictures only; build with -DHOUGHSCOPE_FFMPEG=ON for ";

} // namespace

std::unique_ptr<Source> openVideo(const QString& path, const PixelAllocator& /*allocator*/)
{
    throw InputError(path.toStdString(), std::string("not a picture, and ") + stillsOnly + "videos");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one keeps it.
std::unique_ptr<Source> openPipedVideo(std::unique_ptr<QIODevice> /*pipe*/, const QString& name,
                                       const PixelAllocator& allocator)
{
    return openVideo(name, allocator);
}

std::vector<CameraInfo> listCameras()
{
    return {};
}

std::unique_ptr<Source> openCamera(const CameraOptions& options, const PixelAllocator& /*allocator*/,
                                   const std::stop_token& /*cancel*/)
{
    throw CameraError(CameraFault::Unsupported, "camera " + withoutPassword(options.id).toStdString(),
                      std::string(stillsOnly) + "cameras");
}

class Recorder::Encoder {};

Recorder::Recorder(const QString& path, double /*framesPerSecond*/)
{
    throw OutputError(path.toStdString(), std::string(stillsOnly) + "recording");
}

// No Recorder comes to exist, so these only satisfy the linker.
Recorder::~Recorder() = default;
void Recorder::write(const QImage& /*picture*/, double /*timeSeconds*/) {}
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one is not.
bool Recorder::finish()
{
    return false;
}
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one is not.
QString Recorder::finishPartial()
{
    return {};
}

} // namespace houghscope
