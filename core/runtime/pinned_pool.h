#pragma once

#include "core/frame.h"
#include "core/opencl.h"

namespace houghscope {

/// Hands out mapped CL_MEM_ALLOC_HOST_PTR memory, which a GPU reads directly, and recycles it: pinning is slow.
PixelAllocator pinnedAllocator(const cl::Context& context, const cl::Device& device);

} // namespace houghscope
