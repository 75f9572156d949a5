#pragma once

#include <string_view>

namespace houghscope::test {

struct Fault {
    int first = 0;         ///< Which of the OpenCL calls and pixel allocations fails, counted from 0.
    bool lasts = false;    ///< Whether each one after it fails too.
    std::string_view only; ///< The one function that counts, or empty for all.

    std::string_view failed; ///< Set to the function that failed first, or empty if there were not so many calls.
};

/// Applies a fault to the calls that this thread makes for as long as it lives.
///
/// Linking it also makes the driver as lazy as OpenCL allows: a transfer starts only once something waits for it, so
/// ASan is sure to see one that outlives its memory.
class FailingCalls {
public:
    explicit FailingCalls(Fault& fault);
    FailingCalls(const FailingCalls&) = delete;
    FailingCalls& operator=(const FailingCalls&) = delete;
    ~FailingCalls();

    bool strikes(std::string_view function);

private:
    Fault& m_fault;
    int m_calls = 0;
};

/// Devices opened from now on call themselves GPUs, and so get pinned memory and prefetching.
void poseAsGpu();

} // namespace houghscope::test
