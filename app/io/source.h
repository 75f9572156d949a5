#pragma once

#include "app/io/camera_settings.h"
#include "app/io/errors.h"
#include "core/frame.h"

#include <QStringList>

#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

class QImage;

namespace houghscope {

enum class SourceKind : std::uint8_t {
    Picture,
    Sequence, ///< A folder or a picture of several pages.
    Video,
    Camera,
    Scene,
};

/// Whether its frames show one scene as time goes by, and not each a picture of its own.
inline bool isStream(SourceKind kind)
{
    return kind == SourceKind::Video || kind == SourceKind::Camera;
}

struct PixelSize {
    double size = 0;
    QString unit;

    bool operator==(const PixelSize&) const = default;
};

struct SourceInfo {
    SourceKind kind = SourceKind::Picture;
    QString name;                                       ///< The path, or the camera's or scene's name.
    std::int64_t frameCount = 0;                        ///< 0 for a camera, a pipe or the scene.
    double framesPerSecond = 0;                         ///< The average; 0 for a picture or a sequence.
    std::optional<PixelSize> pixelSize = std::nullopt;  ///< As a microscope's file records it.
    std::shared_ptr<CameraSettings> settings = nullptr; ///< A camera's.
    QString passedOver = "";                            ///< A folder's passedOverText().
};

/// A blocking supply of upright frames, for one thread at a time. Only a camera paces itself: to play anything else,
/// wait for each frame's timeSeconds.
class Source {
public:
    virtual ~Source() = default;

    virtual SourceInfo info() = 0;

    /// Gives nothing at the end, or once interrupted. Throws InputError, after which it may be called again: a sequence
    /// goes on to its next picture, a damaged video has ended, and a camera waits a moment and tries to resume.
    ///
    /// A camera gives its newest frame, and counts those that it dropped in Frame::index. A network camera also gives
    /// nothing after a moment without a new frame, so that its reader can attend to other things.
    virtual std::optional<Frame> next() = 0;

    /// Makes next() give exactly this frame, counted from 0. A camera ignores it.
    virtual void seek(std::int64_t index) = 0;

    /// May be called from any thread. Soon ends a blocked next(), and every later one.
    virtual void interrupt() {}
};

/// Opens a picture, a video or a folder, going by the contents rather than the name. A folder has a frame for each of
/// its files, the first. Throws InputError.
std::unique_ptr<Source> openFile(const QString& path, const PixelAllocator& allocator = allocatePixels);

/// `-` and /dev/stdin.
bool isStandardInput(const QString& input);

/// A file, or standard input, which cannot seek and which ends on `stop`. Throws InputError.
std::unique_ptr<Source> openInput(const QString& input, const PixelAllocator& allocator = allocatePixels,
                                  const std::stop_token& stop = {});

/// A picture that is already in memory, such as the clipboard's. Throws InputError.
std::unique_ptr<Source> openImage(const QImage& image, const QString& name,
                                  const PixelAllocator& allocator = allocatePixels);

/// The built-in animation.
std::unique_ptr<Source> openScene(const PixelAllocator& allocator = allocatePixels);

struct CameraMode {
    Size size;                  ///< Empty leaves the choice to openCamera().
    double framesPerSecond = 0; ///< Likewise for 0.
    QString format;             ///< yuyv, nv12, gray, mjpeg and so on; likewise if empty.

    bool operator==(const CameraMode&) const = default;
};

struct CameraInfo {
    QString id; ///< As `--camera` takes it.
    QString name;
    std::vector<CameraMode> modes; ///< Largest and fastest first; none if the camera may not be opened.
    std::vector<CameraControl> controls;
};

struct CameraOptions {
    QString id; ///< A number, a device's path, part of a camera's name, or an address, perhaps with a password.
    CameraMode mode;
    bool mirror = false;
    bool locked = false; ///< Exposure, focus and white balance are held, once they have had time to settle.
    std::map<QString, int> controls = {}; // NOLINT(readability-redundant-member-init): lets it be left out.
};

std::vector<CameraInfo> listCameras();

/// Throws CameraError, also once `cancel` is requested, or ParamError for a wrong control.
std::unique_ptr<Source> openCamera(const CameraOptions& options, const PixelAllocator& allocator = allocatePixels,
                                   const std::stop_token& cancel = {});

/// Lower-case file extensions, without the dot, for a file dialog's filter.
QStringList inputExtensions();

/// The pictures and videos in a folder, in natural order. Throws InputError if there are none.
QStringList listFolder(const QString& folder);

/// Says how many of its files listFolder() leaves out, labels and hidden ones aside; empty if none.
QString passedOverText(const QString& folder);

} // namespace houghscope
