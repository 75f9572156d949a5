#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstddef>

namespace houghscope::test {

/// The driver's function that `hook` stands in front of.
template <typename Function>
Function* real(Function* /*hook*/, const char* name)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// How a function that creates something fails.
inline std::nullptr_t refuse(cl_int* status, cl_int error)
{
    if (status)
        *status = error;
    return nullptr;
}

} // namespace houghscope::test
