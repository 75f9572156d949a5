#include "ui/present/native_context.h"

#include <QGuiApplication>
#include <QOpenGLContext>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>

namespace houghscope {

std::vector<std::intptr_t> sharingProperties([[maybe_unused]] const QOpenGLContext& context)
{
    [[maybe_unused]] const auto handle = [](const void* pointer) { return reinterpret_cast<std::intptr_t>(pointer); };
#if QT_CONFIG(xcb_glx_plugin)
    const auto* glx = context.nativeInterface<QNativeInterface::QGLXContext>();
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (glx && x11)
        return {CL_GL_CONTEXT_KHR, handle(glx->nativeContext()), CL_GLX_DISPLAY_KHR, handle(x11->display())};
#endif
#if QT_CONFIG(egl)
    if (const auto* egl = context.nativeInterface<QNativeInterface::QEGLContext>())
        return {CL_GL_CONTEXT_KHR, handle(egl->nativeContext()), CL_EGL_DISPLAY_KHR, handle(egl->display())};
#endif
    return {};
}

} // namespace houghscope
