#include "ui/present/texture_ring.h"

#include "core/device.h"
#include "core/error.h"
#include "core/opencl.h"

#include <QOpenGLExtraFunctions>

#include <condition_variable>
#include <mutex>

namespace houghscope {
namespace {

constexpr std::size_t slotCount = 3;

std::vector<Rgba> readTexture(QOpenGLExtraFunctions& gl, const Picture& picture)
{
    std::vector<Rgba> pixels(picture.size.area());
    GLuint framebuffer = 0;
    gl.glGenFramebuffers(1, &framebuffer);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture, 0);
    gl.glReadPixels(0, 0, picture.size.width, picture.size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    gl.glBindFramebuffer(GL_FRAMEBUFFER, 0);
    gl.glDeleteFramebuffers(1, &framebuffer);
    return pixels;
}

} // namespace

/// Lives as long as any lent picture does.
struct TextureRing::Loans {
    std::array<Picture, slotCount> pictures;
    std::mutex mutex;
    std::condition_variable returned;
    std::array<bool, slotCount> lent{};
};

struct TextureRing::Images {
    /// Destroying an image never throws, even on a device that has failed; assigning over one may.
    std::array<std::unique_ptr<cl::ImageGL>, slotCount> shared;
};

TextureRing::TextureRing(QOpenGLExtraFunctions& gl)
    : m_gl(gl)
    , m_loans(std::make_shared<Loans>())
    , m_images(std::make_unique<Images>())
{
}

TextureRing::~TextureRing()
{
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        discard(slot);
}

std::shared_ptr<const Picture> TextureRing::upload(const Plane<Rgba>& pixels)
{
    const std::size_t slot = takeFree(pixels.size);
    m_gl.glBindTexture(GL_TEXTURE_2D, m_loans->pictures.at(slot).texture);
    m_gl.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, pixels.size.width, pixels.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                         pixels.values.data());
    m_gl.glBindTexture(GL_TEXTURE_2D, 0);
    m_gl.glFinish();
    return lend(slot);
}

std::shared_ptr<const Picture> TextureRing::write(const Device& device, Size size,
                                                  const std::function<void(const cl::Image&)>& enqueue)
{
    const std::size_t slot = takeFree(size);
    try {
        std::unique_ptr<cl::ImageGL>& image = m_images->shared.at(slot);
        if (!image)
            image = std::make_unique<cl::ImageGL>(device.context(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0,
                                                  m_loans->pictures.at(slot).texture);
        const std::vector<cl::Memory> objects{*image};
        const auto release = [&] {
            device.queue().enqueueReleaseGLObjects(&objects);
            device.queue().finish();
        };
        device.queue().enqueueAcquireGLObjects(&objects);
        try {
            enqueue(*image);
        } catch (...) {
            release();
            throw;
        }
        release();
    } catch (const cl::Error& error) {
        throw DeviceError(std::string(error.what()) + " failed with OpenCL error " + std::to_string(error.err()));
    }
    return lend(slot);
}

void TextureRing::unshare()
{
    m_images->shared = {};
}

void TextureRing::trim()
{
    std::unique_lock lock(m_loans->mutex);
    const auto lent = m_loans->lent;
    lock.unlock();
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        if (!lent.at(slot))
            discard(slot);
    }
}

std::size_t TextureRing::takeFree(Size size)
{
    std::unique_lock lock(m_loans->mutex);
    m_loans->returned.wait(lock, [this] { return std::ranges::count(m_loans->lent, false) > 0; });
    do
        m_last = (m_last + 1) % slotCount;
    while (m_loans->lent.at(m_last));
    lock.unlock();

    awaitReaders(m_last);
    Picture& picture = m_loans->pictures.at(m_last);
    if (picture.size == size)
        return m_last;

    discard(m_last);
    m_gl.glGenTextures(1, &picture.texture);
    m_gl.glBindTexture(GL_TEXTURE_2D, picture.texture);
    // With the default filters a texture without mipmaps is incomplete, and OpenCL refuses it.
    m_gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    m_gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    m_gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    m_gl.glBindTexture(GL_TEXTURE_2D, 0);
    m_gl.glFinish();
    if (m_gl.glGetError() == GL_OUT_OF_MEMORY)
        throw LimitError("OpenGL has no memory for a picture this large; zoom out, or use --present raster");
    picture.size = size;
    return m_last;
}

std::shared_ptr<const Picture> TextureRing::lend(std::size_t slot)
{
    const std::scoped_lock lock(m_loans->mutex);
    m_loans->lent.at(slot) = true;
    return {&m_loans->pictures.at(slot), [loans = m_loans, slot](const Picture* /*picture*/) {
                const std::scoped_lock returning(loans->mutex);
                loans->lent.at(slot) = false;
                loans->returned.notify_one();
            }};
}

void TextureRing::awaitReaders(std::size_t slot)
{
    constexpr GLuint64 secondInNanoseconds = 1'000'000'000;
    auto* const fence = static_cast<GLsync>(std::exchange(m_loans->pictures.at(slot).fence, nullptr));
    if (!fence)
        return;
    while (m_gl.glClientWaitSync(fence, 0, secondInNanoseconds) == GL_TIMEOUT_EXPIRED) {
    }
    m_gl.glDeleteSync(fence);
}

void TextureRing::discard(std::size_t slot)
{
    awaitReaders(slot);
    // OpenCL must let go first.
    m_images->shared.at(slot).reset();
    Picture& picture = m_loans->pictures.at(slot);
    m_gl.glDeleteTextures(1, &picture.texture);
    picture = {};
}

void proveSharing(QOpenGLExtraFunctions& gl, const Device& device)
{
    constexpr int side = 16;
    std::vector<Rgba> pattern;
    for (int i = 0; i < side * side; ++i) {
        const auto level = static_cast<std::uint8_t>(i);
        pattern.push_back({level, static_cast<std::uint8_t>(255 - level), static_cast<std::uint8_t>(level * 7), 255});
    }
    TextureRing ring(gl);
    const auto picture = ring.write(device, {side, side}, [&](const cl::Image& image) {
        device.queue().enqueueWriteImage(image, CL_TRUE, {0, 0, 0}, {side, side, 1}, 0, 0, pattern.data());
    });
    if (readTexture(gl, *picture) != pattern)
        throw DeviceError("OpenGL did not see what OpenCL wrote");
}

} // namespace houghscope
