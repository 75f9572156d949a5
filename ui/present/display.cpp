#include "ui/present/display.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QThread>

#include <algorithm>
#include <array>

namespace houghscope {
namespace {

bool hasFences(const QOpenGLContext& context)
{
    return context.format().version() >= (context.isOpenGLES() ? qMakePair(3, 0) : qMakePair(3, 2));
}

/// There a plain widget repaints some twenty times faster.
bool isSoftware(const QOpenGLContext& context)
{
    constexpr std::array names{"llvmpipe", "softpipe", "swrast", "SwiftShader", "Software"};
    const QByteArray renderer(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    return std::ranges::any_of(names, [&](const char* name) { return renderer.contains(name); });
}

} // namespace

void Display::prepare()
{
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

Display::Display(PresentMode wanted)
    : m_wanted(wanted)
{
    if (wanted == PresentMode::Raster)
        return;

    // Qt crashes when it shows an OpenGL widget without a usable context, so try one first.
    auto context = std::make_unique<QOpenGLContext>();
    context->setShareContext(QOpenGLContext::globalShareContext());
    bool usable = context->create() && context->shareContext() != nullptr;
    if (usable) {
        m_surface = std::make_unique<QOffscreenSurface>();
        m_surface->create();
        usable = context->makeCurrent(m_surface.get()) && hasFences(*context);
    }
    if (!usable && wanted != PresentMode::Auto)
        throw PresentError("--present " + std::string(presentModeKeys.at(static_cast<std::size_t>(wanted))) +
                           " needs OpenGL 3.2 or OpenGL ES 3, which this display does not offer; use --present raster");
    if (!usable || (wanted == PresentMode::Auto && (isSoftware(*context) || !QOpenGLContext::supportsThreadedOpenGL())))
        return;
    m_context = std::move(context);
    returnContext();
}

Display::~Display() = default;

QOpenGLContext& Display::borrowContext() const
{
    m_context->moveToThread(QThread::currentThread());
    if (!m_context->makeCurrent(m_surface.get()))
        throw PresentError("OpenGL refused to work on a second thread; use --present raster");
    return *m_context;
}

void Display::returnContext() const
{
    m_context->doneCurrent();
    // An object that belongs to no thread may be claimed by any.
    m_context->moveToThread(nullptr);
}

} // namespace houghscope
