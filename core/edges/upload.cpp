#include "core/edges/upload.h"

#include "core/error.h"
#include "core/runtime/pinned_pool.h"

#include <algorithm>
#include <utility>

namespace houghscope {

static_assert(static_cast<int>(PixelFormat::Bgrx) == gpu::FormatBgrx &&
              static_cast<int>(PixelFormat::Yuv420) == gpu::FormatYuv420);

UploadStage::Slot* UploadStage::find(const Frame& frame)
{
    checkFrameSize(frame.size);
    if (!frame.pixels)
        throw Error("the frame has no pixels");
    auto* const found = std::ranges::find_if(m_slots, [&](const Slot& slot) {
        const Frame& held = slot.frame;
        return held.pixels == frame.pixels && held.size == frame.size && held.format == frame.format &&
               held.yuv.fullRange == frame.yuv.fullRange && held.yuv.bt709 == frame.yuv.bt709;
    });
    return found == m_slots.end() ? nullptr : found;
}

void UploadStage::fill(Runtime& runtime, Slot& slot, const Frame& frame, const cl::CommandQueue& queue,
                       cl::Event* event)
{
    if (slot.arriving() != nullptr)
        std::exchange(slot.arriving, {}).wait();
    slot.frame = {};
    const std::size_t bytes = byteCount(frame.size, frame.format);
    DeviceFrame& uploaded = slot.uploaded;
    runtime.reserve(uploaded.pixels, bytes);
    // From ordinary memory, NVIDIA's blocking write is several times quicker than the other kind.
    const bool blocks = runtime.device().info().isGpu && !isPinned(frame.pixels);
    queue.enqueueWriteBuffer(uploaded.pixels.handle(), blocks ? CL_TRUE : CL_FALSE, 0, bytes, frame.pixels.get(),
                             nullptr, event);
    uploaded.revision = ++m_revision;
    uploaded.size = frame.size;
    uploaded.format = {frame.size.width, frame.size.height, static_cast<int>(frame.format), frame.yuv.fullRange,
                       frame.yuv.bt709};
    slot.frame = frame;
}

const DeviceFrame& UploadStage::run(Runtime& runtime, const Frame& frame)
{
    runtime.enterStage("upload");
    Slot* slot = find(frame);
    if (slot == nullptr) {
        slot = &m_slots.at(m_current);
        fill(runtime, *slot, frame, runtime.queue(), runtime.timedEvent());
    } else if (slot->arriving() != nullptr) {
        const std::vector<cl::Event> arrival{std::exchange(slot->arriving, {})};
        runtime.queue().enqueueBarrierWithWaitList(&arrival);
    }
    m_current = static_cast<std::size_t>(slot - m_slots.data());
    return slot->uploaded;
}

void UploadStage::prefetch(Runtime& runtime, const Frame& frame)
{
    runtime.enterStage("upload");
    // Only a copy engine reading pinned memory can overlap with the work.
    if (find(frame) != nullptr || !isPinned(frame.pixels))
        return;
    if (m_transfers() == nullptr)
        m_transfers = runtime.makeQueue();
    Slot& first = m_slots.at((m_current + 1) % m_slots.size());
    Slot& second = m_slots.at((m_current + 2) % m_slots.size());
    Slot& older = first.uploaded.revision <= second.uploaded.revision ? first : second;
    fill(runtime, older, frame, m_transfers, &older.arriving);
    m_transfers.flush();
}

void UploadStage::drain()
{
    if (m_transfers() != nullptr)
        clFinish(m_transfers());
}

} // namespace houghscope
