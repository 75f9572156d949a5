#include "tests/device/failing_calls.h"

#include "tests/device/interpose.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <new>
#include <span>
#include <tuple>
#include <utility>

namespace houghscope::test {
namespace {

// The driver's threads and its calls to itself are left alone.
thread_local FailingCalls* failing = nullptr;
thread_local bool isInDriver = false;
bool posesAsGpu = false;
/// The user event that holds up each queue with a transfer in it.
std::map<cl_command_queue, cl_event> gates;

bool strikes(std::string_view function)
{
    return failing && !isInDriver && failing->strikes(function);
}

template <typename Function, typename... Arguments>
auto callDriver(Function* hook, const char* name, Arguments... arguments)
{
    const bool wasInDriver = std::exchange(isInDriver, true);
    const auto result = real(hook, name)(arguments...);
    isInDriver = wasInDriver;
    return result;
}

/// Functions return either their status, or an object with the status in their last argument.
template <typename Result, typename... Parameters>
Result callOrFail(Result (*hook)(Parameters...), const char* name, std::type_identity_t<Parameters>... arguments)
{
    if (!strikes(name))
        return callDriver(hook, name, arguments...);
    if constexpr (std::is_same_v<Result, cl_int>)
        return CL_OUT_OF_RESOURCES;
    else
        return refuse(std::get<sizeof...(arguments) - 1>(std::tie(arguments...)), CL_OUT_OF_RESOURCES);
}

void holdUp(cl_command_queue queue)
{
    if (gates.contains(queue))
        return;
    cl_context context = nullptr;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), static_cast<void*>(&context), nullptr);
    cl_event gate = gates[queue] = clCreateUserEvent(context, nullptr);
    callDriver(clEnqueueBarrierWithWaitList, "clEnqueueBarrierWithWaitList", queue, 1, &gate, nullptr);
}

void letRun(cl_command_queue queue)
{
    if (const auto gate = gates.extract(queue)) {
        clSetUserEventStatus(gate.mapped(), CL_COMPLETE);
        clReleaseEvent(gate.mapped());
    }
}

void letRun(std::span<const cl_event> events)
{
    for (cl_event event : events) {
        cl_command_queue queue = nullptr;
        cl_int status = CL_COMPLETE;
        clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), static_cast<void*>(&queue), nullptr);
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
        if (status != CL_COMPLETE)
            letRun(queue);
    }
}

template <typename Function, typename... Arguments>
cl_int transfer(Function* hook, const char* name, cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                Arguments... rest)
{
    if (strikes(name))
        return CL_OUT_OF_RESOURCES;
    blocks ? letRun(queue) : holdUp(queue);
    return callDriver(hook, name, queue, buffer, blocks, rest...);
}

} // namespace

FailingCalls::FailingCalls(Fault& fault)
    : m_fault(fault)
{
    m_fault.failed = {};
    failing = this;
}

FailingCalls::~FailingCalls()
{
    failing = nullptr;
}

bool FailingCalls::strikes(std::string_view function)
{
    if (!m_fault.failed.empty())
        return m_fault.lasts;
    if ((m_fault.only.empty() || m_fault.only == function) && m_calls++ == m_fault.first)
        m_fault.failed = function;
    return !m_fault.failed.empty();
}

void poseAsGpu()
{
    posesAsGpu = true;
}

} // namespace houghscope::test

using namespace houghscope::test;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the libraries' names are not in this style.

// The form that allocatePixels() uses.
void* operator new(std::size_t bytes, std::align_val_t alignment)
{
    void* memory = nullptr;
    if (strikes("operator new") ||
        posix_memalign(&memory, std::max(static_cast<std::size_t>(alignment), sizeof memory), bytes) != 0)
        throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}

extern "C" {

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* needed)
{
    const cl_int status = callOrFail(clGetDeviceInfo, __func__, device, name, size, value, needed);
    if (status == CL_SUCCESS && name == CL_DEVICE_TYPE && value && posesAsGpu)
        *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
    return status;
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status)
{
    return callOrFail(clCreateContext, __func__, properties, count, devices, notify, data, status);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int* status)
{
    return callOrFail(clCreateCommandQueue, __func__, context, device, properties, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status)
{
    return callOrFail(clCreateBuffer, __func__, context, flags, bytes, host, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* status)
{
    return callOrFail(clCreateProgramWithSource, __func__, context, count, texts, lengths, status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* each,
                                     cl_int* status)
{
    return callOrFail(clCreateProgramWithBinary, __func__, context, count, devices, lengths, binaries, each, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data)
{
    return callOrFail(clBuildProgram, __func__, program, count, devices, options, notify, data);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void* value, size_t* needed)
{
    return callOrFail(clGetProgramInfo, __func__, program, name, size, value, needed);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status)
{
    return callOrFail(clCreateKernel, __func__, program, name, status);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value)
{
    // Every argument of a kernel would fail the run at the same point.
    return index == 0 ? callOrFail(clSetKernelArg, __func__, kernel, index, size, value)
                      : callDriver(clSetKernelArg, __func__, kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waitCount, const cl_event* waits,
                              cl_event* event)
{
    return callOrFail(clEnqueueNDRangeKernel, __func__, queue, kernel, dimensions, offset, global, local, waitCount,
                      waits, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternBytes,
                           size_t offset, size_t bytes, cl_uint waitCount, const cl_event* waits, cl_event* event)
{
    return callOrFail(clEnqueueFillBuffer, __func__, queue, buffer, pattern, patternBytes, offset, bytes, waitCount,
                      waits, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                            const void* host, cl_uint waitCount, const cl_event* waits, cl_event* event)
{
    return transfer(clEnqueueWriteBuffer, __func__, queue, buffer, blocks, offset, bytes, host, waitCount, waits,
                    event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                           void* host, cl_uint waitCount, const cl_event* waits, cl_event* event)
{
    return transfer(clEnqueueReadBuffer, __func__, queue, buffer, blocks, offset, bytes, host, waitCount, waits, event);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
                         size_t bytes, cl_uint waitCount, const cl_event* waits, cl_event* event, cl_int* status)
{
    return callOrFail(clEnqueueMapBuffer, __func__, queue, buffer, blocks, flags, offset, bytes, waitCount, waits,
                      event, status);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint waitCount, const cl_event* waits, cl_event* event)
{
    if (strikes(__func__))
        return CL_OUT_OF_RESOURCES;
    letRun({waits, waitCount});
    return callDriver(clEnqueueBarrierWithWaitList, __func__, queue, waitCount, waits, event);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events)
{
    if (strikes(__func__))
        return CL_OUT_OF_RESOURCES;
    letRun({events, count});
    return callDriver(clWaitForEvents, __func__, count, events);
}

cl_int clFlush(cl_command_queue queue)
{
    return callOrFail(clFlush, __func__, queue);
}

cl_int clFinish(cl_command_queue queue)
{
    if (strikes(__func__))
        return CL_OUT_OF_RESOURCES;
    letRun(queue);
    return callDriver(clFinish, __func__, queue);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void* value, size_t* needed)
{
    return callOrFail(clGetEventProfilingInfo, __func__, event, name, size, value, needed);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
