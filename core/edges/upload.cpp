#include "core/edges/upload.h"

#include "core/error.h"
#include "core/frames/frame_layout.h"
#include "core/runtime/pinned_pool.h"

#include <algorithm>
#include <utility>

namespace houghscope {

static_assert(static_cast<int>(PixelFormat::Bgrx) == gpu::FormatBgrx &&
              static_cast<int>(PixelFormat::Yuv420) == gpu::FormatYuv420);

namespace {

bool needsPacking(const Frame& frame)
{
    return frame.format == PixelFormat::Bgr || rowStrideOf(frame) != frame.size.width * pixelBytes(frame.format);
}

} // namespace

UploadStage::Slot* UploadStage::find(const Frame& frame)
{
    checkFrameSize(frame.size);
    if (!frame.pixels)
        throw Error("the frame has no pixels");
    const std::size_t rowBytes = frame.size.width * pixelBytes(frame.format);
    if (rowStrideOf(frame) < rowBytes || !std::in_range<cl_uint>(rowStrideOf(frame)))
        throw Error("the frame's rowStride must be from the " + std::to_string(rowBytes) + " bytes of a row to 4 GB");
    if (rowStrideOf(frame) > rowBytes && frame.format == PixelFormat::Yuv420)
        throw Error("the rows of a Yuv420 frame cannot have padding; give its Y plane as a Gray frame");
    auto* const found = std::ranges::find_if(m_slots, [&](const Slot& slot) {
        const Frame& held = slot.frame;
        return isSameMemory(held.pixels, frame.pixels) && held.size == frame.size && held.format == frame.format &&
               held.rowStride == frame.rowStride && held.yuv.fullRange == frame.yuv.fullRange &&
               held.yuv.bt709 == frame.yuv.bt709;
    });
    return found == m_slots.end() ? nullptr : found;
}

void UploadStage::fill(Runtime& runtime, Slot& slot, const Frame& frame, const cl::CommandQueue& queue)
{
    // An earlier write, on the other queue, must not land after this one.
    slot.transfer.wait();
    slot.frame = {};
    const std::size_t padding = rowStrideOf(frame) - frame.size.width * pixelBytes(frame.format);
    const std::size_t bytes = byteCount(frame.size, frame.format) + (frame.size.height - 1) * padding;
    const PixelFormat format = frame.format == PixelFormat::Bgr ? PixelFormat::Bgrx : frame.format;
    DeviceFrame& uploaded = slot.uploaded;
    runtime.reserve(uploaded.pixels, byteCount(frame.size, format));
    if (needsPacking(frame))
        runtime.reserve(m_unpacked, bytes);
    const Buffer& target = needsPacking(frame) ? m_unpacked : uploaded.pixels;
    slot.isOnOtherQueue = queue() != runtime.queue()();
    // From ordinary memory, NVIDIA's blocking write is several times quicker than the other kind.
    if (runtime.device().info().isGpu && !isPinned(frame.pixels)) {
        queue.enqueueWriteBuffer(target.handle(), CL_TRUE, 0, bytes, frame.pixels.get(), nullptr, runtime.timedEvent());
    } else {
        slot.transfer.startWriting(queue, target, frame.pixels, bytes);
        if (cl::Event* timed = slot.isOnOtherQueue ? nullptr : runtime.timedEvent())
            *timed = slot.transfer.event();
    }
    if (needsPacking(frame))
        runtime.launch({"edges/upload.cl", "pack"}, runtime.tileCount(frame.size), m_unpacked, frame.size.width,
                       frame.size.height, static_cast<int>(pixelBytes(frame.format)),
                       static_cast<cl_uint>(rowStrideOf(frame)), uploaded.pixels);
    uploaded.revision = ++m_revision;
    uploaded.size = frame.size;
    uploaded.format = {frame.size.width, frame.size.height, static_cast<int>(format), frame.yuv.fullRange,
                       frame.yuv.bt709};
    slot.frame = frame;
}

const DeviceFrame& UploadStage::run(Runtime& runtime, const Frame& frame)
{
    runtime.enterStage("upload");
    Slot* slot = find(frame);
    if (slot == nullptr) {
        slot = &m_slots.at(m_current);
        fill(runtime, *slot, frame, runtime.queue());
    } else if (slot->isOnOtherQueue) {
        runtime.follow(slot->transfer.event());
        slot->isOnOtherQueue = false;
    }
    m_current = static_cast<std::size_t>(slot - m_slots.data());
    return slot->uploaded;
}

void UploadStage::prefetch(Runtime& runtime, const Frame& frame)
{
    runtime.enterStage("upload");
    // Only a copy engine reading pinned memory can overlap with the work.
    if (find(frame) != nullptr || !isPinned(frame.pixels) || needsPacking(frame))
        return;
    if (m_transfers() == nullptr)
        m_transfers = runtime.makeQueue();
    Slot& first = m_slots.at((m_current + 1) % m_slots.size());
    Slot& second = m_slots.at((m_current + 2) % m_slots.size());
    Slot& older = first.uploaded.revision <= second.uploaded.revision ? first : second;
    fill(runtime, older, frame, m_transfers);
    m_transfers.flush();
}

void UploadStage::forget()
{
    for (Slot& slot : m_slots)
        slot.frame = {};
}

} // namespace houghscope
