#pragma once

#include "core/frame.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Declared here because opencl.hpp is slow to compile; include core/opencl.h to use them.
namespace cl {
class CommandQueue;
class Context;
} // namespace cl

namespace houghscope {

/// GPUs want work-groups and local atomics, CPUs a work-item that owns whole rows. Both give the same results.
enum class KernelShape : std::uint8_t { Auto, Gpu, Cpu };

struct DeviceInfo {
    int index = 0;
    std::string name;
    std::string platform;
    std::string driver;
    bool isGpu = false;
    std::uint64_t memoryBytes = 0;
};

/// Every usable OpenCL device, best first. Empty if there is none.
std::vector<DeviceInfo> listDevices();

struct DeviceOptions {
    /// An index of listDevices(), `gpu`, `cpu` or part of a name. Empty takes the best device.
    std::string selector;
    KernelShape shape = KernelShape::Auto;
    /// Key and value pairs for clCreateContext, such as those of CL-GL sharing, without the platform or a terminator.
    std::vector<std::intptr_t> contextProperties;
    /// Where compiled programs are kept between runs. Empty keeps none.
    std::filesystem::path cacheFolder;
    /// Hears the name of each kernel file, such as "edges/canny.cl", that is not in the cache and is about to be
    /// compiled. It may be called on any thread.
    std::function<void(std::string_view file)> compiling = nullptr;
};

/// The cacheFolder that the program itself uses, in the user's cache; empty for a user who has none.
std::filesystem::path userCacheFolder();

/// An OpenCL context with one in-order queue. Copies share them.
class Device {
public:
    /// Throws DeviceError if there is no device or it refuses the context, ParamError if none matches the selector.
    explicit Device(const DeviceOptions& options = {});

    /// The same context for another thread, whose commands should not wait behind these. Throws DeviceError.
    Device withOwnQueue() const;

    const DeviceInfo& info() const;
    /// Never Auto.
    KernelShape shape() const;
    const cl::Context& context() const;
    const cl::CommandQueue& queue() const;

    /// Gives recycled memory that this device uploads from fastest. It and its memory may outlive the device.
    PixelAllocator pixelAllocator() const;

private:
    friend class Runtime;
    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace houghscope
