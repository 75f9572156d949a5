#pragma once

#include <cstdint>
#include <vector>

class QOpenGLContext;

namespace houghscope {

/// The OpenCL context properties that name this OpenGL context. Empty on a window system for which none are known.
std::vector<std::intptr_t> sharingProperties(const QOpenGLContext& context);

} // namespace houghscope
