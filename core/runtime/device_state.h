#pragma once

#include "core/device.h"
#include "core/opencl.h"

#include <map>
#include <mutex>

namespace houghscope {

/// By file and options. The pipelines of one context share them.
struct BuiltPrograms {
    std::mutex mutex;
    std::map<std::pair<std::string, std::string>, cl::Program> byName;
};

struct DeviceState {
    DeviceInfo info;
    KernelVariant variant = KernelVariant::Gpu;
    std::filesystem::path cacheFolder;
    std::function<void(std::string_view)> compiling;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
    PixelAllocator allocator;
    std::shared_ptr<BuiltPrograms> programs = std::make_shared<BuiltPrograms>();
};

struct Device::State : DeviceState {};

/// The failed call and its status, with a remedy where there is one.
std::string describe(const cl::Error& error);

} // namespace houghscope
