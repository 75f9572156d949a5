#include "core/device.h"

#include "core/error.h"
#include "core/runtime/device_state.h"
#include "core/runtime/pinned_pool.h"
#include "core/text.h"

#include <algorithm>
#include <cctype>

namespace houghscope {
namespace {

struct UsableDevice {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    DeviceInfo info;
    std::int64_t speed = 0;
};

struct Survey {
    std::vector<UsableDevice> usable;
    std::vector<std::string> leftOut;
    std::set<std::uint32_t> gpuVendors;
};

/// Mesa's driver. Its CPU device runs shaders, and its compiler crashes on the long vectors of the CPU variant.
bool isRusticl(const DeviceInfo& info)
{
    return info.platform == "rusticl";
}

/// Empty if the device can run the kernels.
std::string whyUnusable(const cl::Device& device)
{
    if (!device.getInfo<CL_DEVICE_AVAILABLE>())
        return "its driver reports it as unavailable";
    if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
        return "its driver has no compiler";
    const std::string language(trimmed(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>()));
    if (language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1"))
        return "its driver has only " + language + ", and 1.2 is needed";
    return {};
}

void addDevicesOf(const cl::Platform& platform, Survey& survey)
{
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
        DeviceInfo info;
        info.name = trimmed(device.getInfo<CL_DEVICE_NAME>());
        info.platform = trimmed(platform.getInfo<CL_PLATFORM_NAME>());
        if (const std::string reason = whyUnusable(device); !reason.empty()) {
            survey.leftOut.push_back(info.name + " (" + info.platform + ") is left out: " + reason);
            continue;
        }
        info.driver = trimmed(device.getInfo<CL_DRIVER_VERSION>());
        info.isGpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
        info.memoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
        if (info.isGpu)
            survey.gpuVendors.insert(device.getInfo<CL_DEVICE_VENDOR_ID>());
        // Compute units differ in size between makers, so a GPU with memory of its own is put first whatever their
        // number, and shaders on a CPU last.
        std::int64_t rank = isRusticl(info) ? 0 : 1;
        if (info.isGpu)
            rank = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() ? 2 : 3;
        info.index = static_cast<int>(survey.usable.size());
        survey.usable.push_back(
            {platform(), device(), info, (rank << 32U) + device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()});
    }
}

Survey surveyDevices()
{
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error&) {
        return {}; // The loader reports "no driver installed" as an error.
    }
    Survey survey;
    for (const cl::Platform& platform : platforms) {
        try {
            addDevicesOf(platform, survey);
        } catch (const cl::Error&) {
            continue; // A driver without its hardware must not hide the others.
        }
    }
    std::ranges::sort(survey.usable, {}, [](const UsableDevice& c) { return std::pair(-c.speed, c.info.index); });
    for (int index = 0; UsableDevice & candidate : survey.usable)
        candidate.info.index = index++;
    return survey;
}

/// To end an error's message with.
std::string adviceSentences()
{
    std::string text;
    for (const std::string& advice : deviceAdvice())
        text += ". " + advice;
    return text;
}

bool matches(const DeviceInfo& info, const std::string& selector)
{
    if (selector == "gpu" || selector == "cpu")
        return info.isGpu == (selector == "gpu");
    if (!selector.empty() && selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos)
        return std::stoi(selector) == info.index;
    return lowerCase(info.name + " " + info.platform).find(selector) != std::string::npos;
}

UsableDevice choose(const std::string& selector)
{
    const std::vector<UsableDevice> candidates = surveyDevices().usable;
    if (candidates.empty())
        throw DeviceError("no OpenCL device was found; install your GPU's OpenCL driver, or pocl-opencl-icd to use the "
                          "processor" +
                          adviceSentences());
    std::vector<std::string> names;
    for (const UsableDevice& candidate : candidates) {
        if (matches(candidate.info, lowerCase(selector)))
            return candidate;
        names.push_back(std::to_string(candidate.info.index) + " (" + candidate.info.name + ")");
    }
    throw ParamError("device: none matches '" + selector + "'; use " + joined(names, ", ") + adviceSentences());
}

} // namespace

std::string describe(const cl::Error& error)
{
    const std::string call = std::string(error.what()) + " gave OpenCL error " + std::to_string(error.err());
    switch (error.err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_OUT_OF_RESOURCES:
        return "out of memory or resources (" + call + "); try a smaller picture or another device";
    default:
        return call + "; try another device";
    }
}

std::vector<DeviceInfo> listDevices()
{
    std::vector<DeviceInfo> devices;
    for (const UsableDevice& candidate : surveyDevices().usable)
        devices.push_back(candidate.info);
    return devices;
}

std::vector<std::string> deviceAdvice()
{
    Survey survey = surveyDevices();
    std::ranges::copy(driverAdvice(survey.gpuVendors), std::back_inserter(survey.leftOut));
    return survey.leftOut;
}

Device::Device(const DeviceOptions& options)
    : m_state(std::make_shared<State>())
{
    const UsableDevice chosen = choose(options.selector);
    if (options.variant == KernelVariant::Cpu && isRusticl(chosen.info))
        throw DeviceError(chosen.info.name +
                          " cannot run the cpu kernel shape, which crashes rusticl; use auto or gpu");
    const KernelVariant natural = chosen.info.isGpu || isRusticl(chosen.info) ? KernelVariant::Gpu : KernelVariant::Cpu;
    m_state->info = chosen.info;
    m_state->variant = options.variant == KernelVariant::Auto ? natural : options.variant;
    m_state->cacheFolder = options.cacheFolder;
    m_state->compiling = options.compiling;

    std::vector<cl_context_properties> properties = options.contextProperties;
    properties.insert(properties.end(),
                      {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(chosen.platform), 0});
    try {
        m_state->device = cl::Device(chosen.device, true);
        m_state->context = cl::Context(m_state->device, properties.data());
        m_state->queue = cl::CommandQueue(m_state->context, m_state->device, CL_QUEUE_PROFILING_ENABLE);
        m_state->allocator = chosen.info.isGpu ? pinnedAllocator(m_state->context, m_state->device) : allocatePixels;
    } catch (const cl::Error& error) {
        throw DeviceError(chosen.info.name + " could not be opened: " + describe(error));
    }
}

Device Device::withOwnQueue() const
try {
    Device other = *this;
    other.m_state = std::make_shared<State>(*m_state);
    other.m_state->queue = cl::CommandQueue(m_state->context, m_state->device, CL_QUEUE_PROFILING_ENABLE);
    return other;
} catch (const cl::Error& error) {
    throw DeviceError(info().name + " could not be opened: " + describe(error));
}

const DeviceInfo& Device::info() const
{
    return m_state->info;
}

KernelVariant Device::variant() const
{
    return m_state->variant;
}

const cl::Context& Device::context() const
{
    return m_state->context;
}

const cl::CommandQueue& Device::queue() const
{
    return m_state->queue;
}

PixelAllocator Device::pixelAllocator() const
{
    return m_state->allocator;
}

} // namespace houghscope
