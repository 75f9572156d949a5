#include "app/io/decoders.h"
#include "app/io/recorder.h"

namespace houghscope {
namespace {

constexpr const char* stillsOnly = "this build handles still pictures only; build with -DHOUGHSCOPE_FFMPEG=ON for ";

} // namespace

std::unique_ptr<Source> openVideo(const QString& path, const PixelAllocator& /*allocator*/)
{
    throw InputError(path.toStdString(), std::string("not a picture, and ") + stillsOnly + "videos");
}

std::vector<CameraInfo> listCameras()
{
    return {};
}

std::unique_ptr<Source> openCamera(const CameraOptions& options, const PixelAllocator& /*allocator*/)
{
    throw CameraError(CameraFault::Unsupported, "camera " + options.id.toStdString(),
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
void Recorder::finish() {}
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one is not.
QString Recorder::finishPartial()
{
    return {};
}

} // namespace houghscope
