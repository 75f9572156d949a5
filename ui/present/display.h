#pragma once

#include "core/error.h"
#include "ui/present_mode.h"

#include <memory>

class QOffscreenSurface;
class QOpenGLContext;

namespace houghscope {

/// The path that `--present` forced does not work on this machine.
class PresentError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// What the screen can do, found by trying. Made and destroyed on the GUI thread. It must outlive every OpenCL
/// object, frames included, since a sharing OpenCL context refers to its OpenGL context.
class Display {
public:
    /// Call before the QApplication is made.
    static void prepare();

    /// Throws PresentError if the mode needs OpenGL and there is none.
    explicit Display(PresentMode wanted);
    ~Display();

    PresentMode wanted() const { return m_wanted; }
    bool usesOpenGl() const { return m_context != nullptr; }

    /// Makes a context of Qt's global share group current on the calling thread, until it is given back there.
    /// Throws PresentError.
    QOpenGLContext& borrowContext() const;
    void returnContext() const;

private:
    PresentMode m_wanted;
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
};

} // namespace houghscope
