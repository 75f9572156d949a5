#pragma once

#include "core/device.h"
#include "core/opencl.h"

namespace houghscope {

struct DeviceState {
    DeviceInfo info;
    KernelVariant variant = KernelVariant::Gpu;
    std::filesystem::path cacheFolder;
    std::function<void(std::string_view)> compiling;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
    PixelAllocator allocator;
};

struct Device::State : DeviceState {};

/// The failed call and its status, with a remedy where there is one.
std::string describe(const cl::Error& error);

} // namespace houghscope
