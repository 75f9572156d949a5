#pragma once

#include "core/frame.h"
#include "core/opencl.h"

namespace houghscope {

/// Hands out mapped CL_MEM_ALLOC_HOST_PTR memory, which a GPU reads directly, and recycles it: pinning is slow.
PixelAllocator pinnedAllocator(const cl::Context& context, const cl::Device& device);

/// Whether the memory came from such an allocator, so that a transfer from it can run unattended.
bool isPinned(const std::shared_ptr<const std::uint8_t>& memory);

} // namespace houghscope
