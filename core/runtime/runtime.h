#pragma once

#include "core/device.h"
#include "core/opencl.h"
#include "core/result.h"

#include <map>
#include <span>

namespace houghscope {

/// The most lanes that a team of the GPU variant should have (kernels/common/team.h); a device may allow fewer.
enum class Team : std::uint16_t { Small = 32, Double = 64, Medium = 128, Tile = 256, Large = 1024 };

struct KernelName {
    std::string_view file;
    std::string_view function;
    Team team = Team::Tile;

    auto operator<=>(const KernelName&) const = default;
};

/// Device memory that is kept from frame to frame.
class Buffer {
public:
    // Copies share the memory. There are no moves, because cl::Buffer's may throw.
    Buffer() = default;
    Buffer(const Buffer&) = default;
    Buffer& operator=(const Buffer&) = default;

    const cl::Buffer& handle() const { return m_handle; }

private:
    friend class Runtime;
    cl::Buffer m_handle;
    std::size_t m_bytes = 0;
};

/// All that stages need of OpenCL. Nothing here waits for the device, except write(), read() and finish().
class Runtime {
public:
    /// While it lasts, commands go to a side queue, where they follow `after` but run beside those of other queues.
    /// Until the Rejoin, later branches of that index carry on from there.
    class Branch {
    public:
        Branch(Runtime& runtime, std::size_t index, const cl::Event& after);
        Branch(const Branch&) = delete;
        Branch& operator=(const Branch&) = delete;
        ~Branch() { m_runtime.m_branch = nullptr; }

    private:
        Runtime& m_runtime;
    };

    /// Waits for the side queues as it ends, whatever was thrown, so that no later command can race with them.
    class Rejoin {
    public:
        explicit Rejoin(Runtime& runtime)
            : m_runtime(runtime)
        {
        }
        Rejoin(const Rejoin&) = delete;
        Rejoin& operator=(const Rejoin&) = delete;
        ~Rejoin();

    private:
        Runtime& m_runtime;
    };

    explicit Runtime(Device device);

    const Device& device() const { return m_device; }
    const cl::CommandQueue& queue() const { return m_branch != nullptr ? *m_branch : m_device.queue(); }
    cl::CommandQueue makeQueue() const;
    bool isCpuVariant() const { return m_device.variant() == KernelVariant::Cpu; }
    int computeUnits() const { return m_computeUnits; }
    std::size_t localBytes() const { return m_localBytes; }
    std::size_t maxBufferBytes() const { return m_maxBufferBytes; }

    std::size_t heldBytes() const { return m_heldBytes; }

    /// The teams of a kernel that uses teamTile().
    int tileCount(Size size) const;
    /// Enough teams to fill the device, for a kernel that shares a list among them.
    int listTeams(Team team) const;

    /// Contents are undefined afterwards. Throws LimitError if the device cannot hold it.
    void reserve(Buffer& buffer, std::size_t bytes);
    /// Clears whole ints.
    void zero(const Buffer& buffer, std::size_t bytes) const;
    void reserveZeroed(Buffer& buffer, std::size_t bytes);

    template <typename T>
    void write(Buffer& buffer, const std::vector<T>& values)
    {
        reserve(buffer, values.size() * sizeof(T));
        queue().enqueueWriteBuffer(buffer.handle(), CL_TRUE, 0, values.size() * sizeof(T), values.data());
    }

    template <typename T>
    std::vector<T> read(const Buffer& buffer, std::size_t count, std::size_t first = 0) const
    {
        std::vector<T> values(count);
        if (count > 0)
            queue().enqueueReadBuffer(buffer.handle(), CL_TRUE, first * sizeof(T), count * sizeof(T), values.data());
        return values;
    }

    template <typename... Arguments>
    void launch(const KernelName& name, int teams, const Arguments&... arguments)
    {
        enqueue(prepare(name, arguments...), teams, teams);
    }

    /// For a kernel whose teams may each take `stepsEach` votes or loads, and so together run for seconds: a GPU gets
    /// them in several launches. The kernel must not depend on TEAM_COUNT.
    template <typename... Arguments>
    void launchInParts(const KernelName& name, int teams, std::size_t stepsEach, const Arguments&... arguments)
    {
        enqueue(prepare(name, arguments...), teams, teamsInOneLaunch(name.team, stepsEach));
    }

    /// Ends when the commands so far in the present queue have.
    cl::Event mark() const;
    void follow(const cl::Event& event) const;

    void finish() const { queue().finish(); }
    /// As finish(), but reports no failure.
    void drain() const noexcept { clFinish(queue()()); }

    /// Names the stage that later commands belong to, for errors and timing.
    void enterStage(std::string_view stage) { m_stage = stage; }
    std::string_view stage() const { return m_stage; }

    void setTiming(bool on) { m_timing = on; }
    /// The event for a command to signal, or null if stages are not being timed.
    cl::Event* timedEvent();
    /// The device time of the commands since the last call, by stage. They must have finished.
    std::vector<StageTime> takeStageTimes();
    void dropStageTimes() { m_events.clear(); }

private:
    struct Compiled {
        cl::Kernel kernel;
        std::size_t teamSize = 1;
    };

    static const cl::Buffer& deviceValue(const Buffer& buffer) { return buffer.handle(); }
    static cl::Memory deviceValue(const cl::Image& image) { return cl::Memory(image(), true); }
    static cl_int deviceValue(bool flag) { return flag ? 1 : 0; }
    static cl_int2 deviceValue(Size size) { return {{size.width, size.height}}; }
    template <typename T>
    static T deviceValue(const T& value)
    {
        static_assert(!std::is_same_v<T, double> && !std::is_same_v<T, std::size_t>, "kernels take float and int");
        return value;
    }

    template <typename... Arguments>
    const Compiled& prepare(const KernelName& name, const Arguments&... arguments)
    {
        Compiled& compiled = compile(name);
        cl_uint index = 0;
        (compiled.kernel.setArg(index++, deviceValue(arguments)), ...);
        return compiled;
    }

    void queryDevice();
    std::size_t teamSize(Team team) const;
    Compiled& compile(const KernelName& name);
    int teamsInOneLaunch(Team team, std::size_t stepsEach) const;
    void enqueue(const Compiled& compiled, int teams, int teamsAtOnce);

    Device m_device;
    std::size_t m_localBytes = 0;
    std::size_t m_maxBufferBytes = 0;
    std::size_t m_heldBytes = 0;
    std::size_t m_maxTeamSize = 1;
    int m_computeUnits = 1;
    std::string m_options;
    std::map<KernelName, Compiled> m_kernels;

    std::map<std::size_t, cl::CommandQueue> m_sideQueues;
    std::vector<const cl::CommandQueue*> m_busyQueues;
    const cl::CommandQueue* m_branch = nullptr;

    std::string_view m_stage = "start";
    bool m_timing = false;
    std::vector<std::pair<std::string_view, cl::Event>> m_events;
};

constexpr int divideUp(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

} // namespace houghscope
