#pragma once

#include "core/pipeline.h"
#include "ui/present/display.h"
#include "ui/present/picture.h"

class QOpenGLContext;

namespace houghscope {

class TextureRing;

/// Turns the pipeline's stages into pictures for a Surface. Made, used and destroyed on the worker thread, where it
/// keeps the display's OpenGL context current, so that the GUI thread never uploads or waits.
class Presenter {
public:
    /// Throws PresentError.
    explicit Presenter(const Display& display);
    ~Presenter();

    /// Opens the device with a context that shares textures, if that proves to work, and otherwise a plain one.
    /// Throws as Device does, and PresentError if sharing was forced.
    Device openDevice(const DeviceOptions& options);

    /// For the device last opened; never Auto.
    PresentMode mode() const { return m_mode; }
    /// Why the mode is Copy, unless that was asked for.
    const std::string& sharingFailure() const { return m_sharingFailure; }

    /// Draws the pipeline's last run. The size is reduced().
    std::shared_ptr<const Picture> draw(const Device& device, Pipeline& pipeline, std::size_t pane,
                                        const StageView& view, Size size);

    /// No larger than the largest texture.
    Size reduced(Size size) const;

    /// Frees the textures of panes from this one on.
    void trim(std::size_t paneCount);

private:
    std::optional<Device> tryShared(DeviceOptions options);

    const Display& m_display;
    PresentMode m_mode = PresentMode::Raster;
    std::string m_sharingFailure;
    int m_largestSide = 8192;
    QOpenGLContext* m_context = nullptr;
    std::vector<std::unique_ptr<TextureRing>> m_rings;
};

} // namespace houghscope
