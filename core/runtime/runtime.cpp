#include "core/runtime/runtime.h"

#include "core/error.h"
#include "core/runtime/device_state.h"
#include "core/runtime/program_cache.h"
#include "kernels/common/shared.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace houghscope {
namespace {

/// NVIDIA's driver leaves the upper halves of the AVX registers in use when it loads a cached program. Until they are
/// cleared, Intel's cores take up to twice as long over our code, in this thread and in those that it starts.
[[gnu::noinline]] void clearUpperRegisters()
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        asm volatile("vzeroupper");
#endif
}

} // namespace

Runtime::Runtime(Device device)
    : m_device(std::move(device))
{
    try {
        queryDevice();
    } catch (const cl::Error& error) {
        throw DeviceError(m_device.info().name + " could not be opened: " + describe(error));
    }
}

void Runtime::queryDevice()
{
    const cl::Device& hardware = m_device.m_state->device;
    m_localBytes = hardware.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    m_maxBufferBytes = hardware.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    m_computeUnits = static_cast<int>(hardware.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    // Mesa's software device leaves every loop once a lane has made 65,535 rounds, so each team must get few items.
    if (m_device.info().name.starts_with("llvmpipe"))
        m_computeUnits = std::max(m_computeUnits, 128);
    if (!isCpuVariant())
        m_maxTeamSize = std::bit_floor(std::min(hardware.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                                hardware.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front()));

    // Some drivers print a count of warnings to standard error, which is the user's.
    m_options = std::string("-cl-std=CL1.2 -w -DCPU_VARIANT=") + (isCpuVariant() ? "1" : "0") +
                " -DCORES=" + std::to_string(m_computeUnits);
    if ((hardware.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0)
        m_options += " -cl-fp32-correctly-rounded-divide-sqrt";
}

cl::CommandQueue Runtime::makeQueue() const
{
    return {m_device.context(), m_device.m_state->device};
}

Runtime::Branch::Branch(Runtime& runtime, std::size_t index, const cl::Event& after)
    : m_runtime(runtime)
{
    cl::CommandQueue& queue = runtime.m_sideQueues[index];
    if (queue() == nullptr) {
        const cl::Device& hardware = runtime.m_device.m_state->device;
        queue = cl::CommandQueue(runtime.m_device.context(), hardware, CL_QUEUE_PROFILING_ENABLE);
    }
    if (std::ranges::find(runtime.m_busyQueues, &queue) == runtime.m_busyQueues.end()) {
        runtime.m_busyQueues.push_back(&queue);
        const std::vector<cl::Event> events{after};
        queue.enqueueBarrierWithWaitList(&events);
    }
    runtime.m_branch = &queue;
}

Runtime::Rejoin::~Rejoin()
{
    // The C call, which does not throw.
    for (const cl::CommandQueue* queue : m_runtime.m_busyQueues)
        clFinish((*queue)());
    m_runtime.m_busyQueues.clear();
}

cl::Event Runtime::mark() const
{
    cl::Event event;
    queue().enqueueMarkerWithWaitList(nullptr, &event);
    // Another queue may wait for it only once it has been submitted.
    queue().flush();
    return event;
}

void Runtime::follow(const cl::Event& event) const
{
    const std::vector<cl::Event> events{event};
    queue().enqueueBarrierWithWaitList(&events);
}

int Runtime::tileCount(Size size) const
{
    if (isCpuVariant())
        return divideUp(size.height, gpu::CpuTileHeight);
    return divideUp(size.width, gpu::GpuTileWidth) * divideUp(size.height, gpu::GpuTileHeight);
}

int Runtime::listTeams(Team team) const
{
    constexpr int sharesPerCore = 16;
    constexpr int lanesPerUnit = 2048;
    return m_computeUnits * (isCpuVariant() ? sharesPerCore : lanesPerUnit / static_cast<int>(team));
}

void Runtime::reserve(Buffer& buffer, std::size_t bytes)
{
    constexpr std::size_t granule = 256;
    bytes = (bytes / granule + 1) * granule;
    // Memory is given back after a much larger picture, but not for every small change.
    if (bytes <= buffer.m_bytes && bytes * 8 >= buffer.m_bytes)
        return;
    if (bytes > m_maxBufferBytes)
        throw LimitError("the " + std::string(m_stage) + " stage needs " + std::to_string(bytes >> 20U) + " MB, but " +
                         m_device.info().name + " allows " + std::to_string(m_maxBufferBytes >> 20U) +
                         " MB in one piece; use a smaller picture or another device");
    if (m_heldBytes - buffer.m_bytes + bytes > m_device.info().memoryBytes)
        throw LimitError("this picture needs more than the " + std::to_string(m_device.info().memoryBytes >> 20U) +
                         " MB of " + m_device.info().name +
                         "; shrink it, find fewer kinds of shape or use another device");
    m_heldBytes -= std::exchange(buffer, {}).m_bytes;
    buffer.m_handle = cl::Buffer(m_device.context(), CL_MEM_READ_WRITE, bytes);
    buffer.m_bytes = bytes;
    m_heldBytes += bytes;
}

void Runtime::zero(const Buffer& buffer, std::size_t bytes) const
{
    queue().enqueueFillBuffer(buffer.handle(), cl_int{0}, 0, bytes);
}

void Runtime::reserveZeroed(Buffer& buffer, std::size_t bytes)
{
    reserve(buffer, bytes);
    zero(buffer, bytes);
}

std::size_t Runtime::teamSize(Team team) const
{
    return std::min(static_cast<std::size_t>(team), m_maxTeamSize);
}

Runtime::Compiled& Runtime::compile(const KernelName& name)
{
    if (const auto found = m_kernels.find(name); found != m_kernels.end())
        return found->second;

    const Device::State& state = *m_device.m_state;
    const std::string file = programFile(name.file, state.variant);
    // A kernel's registers may allow fewer lanes than the device does.
    for (std::size_t size = teamSize(name.team);; size /= 2) {
        const cl::Program program = sharedProgram(state, file, m_options + " -DTEAM_SIZE=" + std::to_string(size));
        const cl::Kernel kernel(program, std::string(name.function).c_str());
        // NVIDIA reports 256 for every kernel, although it honours a larger required size.
        const bool honoursRequiredSize = state.info.platform.starts_with("NVIDIA");
        if (size == 1 || honoursRequiredSize ||
            size <= kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(state.device))
            return m_kernels.emplace(name, Compiled{kernel, size}).first->second;
    }
}

void Runtime::enqueue(const Compiled& compiled, int teams, int teamsAtOnce)
{
    for (int first = 0; first < teams; first += teamsAtOnce) {
        if (first > 0)
            queue().flush();
        const auto count = static_cast<std::size_t>(std::min(teamsAtOnce, teams - first));
        queue().enqueueNDRangeKernel(compiled.kernel, static_cast<std::size_t>(first) * compiled.teamSize,
                                     count * compiled.teamSize, compiled.teamSize, nullptr, timedEvent());
    }
    clearUpperRegisters();
}

int Runtime::teamsInOneLaunch(Team team, std::size_t stepsEach) const
{
    // Desktops reset a GPU that is busy for some seconds.
    constexpr std::size_t maxSteps = std::size_t{1} << 30U;
    if (isCpuVariant())
        return std::numeric_limits<int>::max();
    return std::max(static_cast<int>(maxSteps / std::max<std::size_t>(stepsEach, 1)), listTeams(team));
}

cl::Event* Runtime::timedEvent()
{
    return m_timing ? &m_events.emplace_back(m_stage, cl::Event()).second : nullptr;
}

std::vector<StageTime> Runtime::takeStageTimes()
{
    std::vector<StageTime> times;
    for (const auto& [stage, event] : std::exchange(m_events, {})) {
        auto time = std::ranges::find(times, stage, &StageTime::stage);
        if (time == times.end())
            time = times.insert(time, {std::string(stage), 0});
        const cl_ulong nanoseconds =
            event.getProfilingInfo<CL_PROFILING_COMMAND_END>() - event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        time->milliseconds += static_cast<double>(nanoseconds) / 1e6;
    }
    return times;
}

} // namespace houghscope
