#pragma once

#include "ui/present/picture.h"

#include <functional>

class QOpenGLExtraFunctions;

namespace cl {
class Image;
} // namespace cl

namespace houghscope {

class Device;

/// Three textures that rotate: one on the screen, one waiting for it, and one being written. To be used on one thread,
/// whose OpenGL context stays current; only the pictures that it lends travel.
class TextureRing {
public:
    explicit TextureRing(QOpenGLExtraFunctions& gl);
    ~TextureRing();

    /// Lends a texture that holds these pixels.
    std::shared_ptr<const Picture> upload(const Plane<Rgba>& pixels);

    /// Lends a texture that `enqueue` has written on the device, whose context must share this one. Throws DeviceError.
    std::shared_ptr<const Picture> write(const Device& device, Size size,
                                         const std::function<void(const cl::Image&)>& enqueue);

    /// Lets go of OpenCL's side of the textures, as is needed before the device changes.
    void unshare();

    /// Deletes the textures that nobody holds.
    void trim();

private:
    struct Loans;
    struct Images;

    std::size_t takeFree(Size size);
    std::shared_ptr<const Picture> lend(std::size_t slot);
    void awaitReaders(std::size_t slot);
    void discard(std::size_t slot);

    QOpenGLExtraFunctions& m_gl;
    std::shared_ptr<Loans> m_loans;
    std::unique_ptr<Images> m_images;
    std::size_t m_last = 0;
};

/// Writes a pattern through OpenCL and reads it back through OpenGL. Drivers' own claims are wrong both ways.
/// Throws DeviceError, with the reason, if sharing does not work.
void proveSharing(QOpenGLExtraFunctions& gl, const Device& device);

} // namespace houghscope
