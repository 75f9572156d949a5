#pragma once

#include "core/runtime/memo.h"
#include "core/runtime/transfer.h"
#include "kernels/common/shared.h"

#include <array>

namespace houghscope {

// NOLINTNEXTLINE(bugprone-exception-escape): its assignment may throw, as Buffer's may.
struct DeviceFrame {
    Revision revision = 0;
    Size size;
    gpu::FrameFormat format{};
    Buffer pixels;
};

/// Keeps the current frame on the device, beside the next two on their way.
class UploadStage {
public:
    const DeviceFrame& run(Runtime& runtime, const Frame& frame);
    void prefetch(Runtime& runtime, const Frame& frame);
    /// The next frame counts as new even if it was seen before, so every stage that depends on it runs again.
    void forget();

private:
    struct Slot {
        Frame frame; ///< Keeps the pixels alive, so their address cannot be reused for another picture.
        DeviceFrame uploaded;
        Transfer transfer;
        bool isOnOtherQueue = false;
    };

    Slot* find(const Frame& frame);
    void fill(Runtime& runtime, Slot& slot, const Frame& frame, const cl::CommandQueue& queue);

    Buffer m_unpacked; ///< A frame with padded rows or three bytes a pixel, as it came.
    std::array<Slot, 3> m_slots;
    std::size_t m_current = 0;
    Revision m_revision = 0;
    cl::CommandQueue m_transfers;
};

} // namespace houghscope
