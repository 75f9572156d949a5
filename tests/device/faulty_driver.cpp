// Makes OpenCL fail, for any program that has this library in LD_PRELOAD.
//
// TEST_DEVICE_STATE names a file, which is read at every call and holds a fault and where it strikes:
//
//   open | launch | draw | memory    creating a context, starting any kernel or one that renders, a buffer over 16 MB
//   old                              the device has only OpenCL C 1.1
//   once | first | all               one call, the first device, or every device

#include "tests/device/interpose.h"

#include <array>
#include <atomic>
#include <fstream>
#include <string>

using namespace houghscope::test;

namespace {

std::atomic<cl_device_id> firstDevice = nullptr;

bool strikes(const std::string& call, cl_device_id device)
{
    const char* path = std::getenv("TEST_DEVICE_STATE");
    std::string fault;
    std::string where;
    if (!path || !(std::ifstream(path) >> fault >> where) || fault != call)
        return false;
    if (where == "once")
        return std::remove(path) == 0;
    return where == "all" || device == firstDevice;
}

cl_device_id deviceOf(cl_context context)
{
    cl_device_id device = nullptr;
    clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), static_cast<void*>(&device), nullptr);
    return device;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): OpenCL's names are not in this project's style.
extern "C" {

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status)
{
    if (strikes("open", *devices))
        return refuse(status, CL_DEVICE_NOT_AVAILABLE);
    return real(clCreateContext, __func__)(properties, count, devices, notify, data, status);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t bytes, void* value, size_t* size)
{
    if (name != CL_DEVICE_OPENCL_C_VERSION)
        return real(clGetDeviceInfo, __func__)(device, name, bytes, value, size);
    if (!firstDevice)
        firstDevice = device;
    const cl_int status = real(clGetDeviceInfo, __func__)(device, name, bytes, value, size);
    if (value && status == CL_SUCCESS && strikes("old", device))
        std::string_view("OpenCL C 1.1").copy(static_cast<char*>(value), bytes);
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status)
{
    if (bytes > 16'000'000 && strikes("memory", deviceOf(context)))
        return refuse(status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return real(clCreateBuffer, __func__)(context, flags, bytes, host, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waitCount, const cl_event* waits,
                              cl_event* event)
{
    cl_device_id device = nullptr;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), static_cast<void*>(&device), nullptr);
    std::array<char, 64> name{};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
    if (strikes("launch", device) || (std::string_view(name.data()).starts_with("render") && strikes("draw", device)))
        return CL_OUT_OF_RESOURCES;
    return real(clEnqueueNDRangeKernel, __func__)(queue, kernel, dimensions, offset, global, local, waitCount, waits,
                                                  event);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
