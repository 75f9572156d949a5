#include "core/runtime/transfer.h"

#include <bit>
#include <utility>

namespace houghscope {

Transfer::~Transfer()
{
    if (m_event() != nullptr)
        clWaitForEvents(1, &m_event()); // The C call, which does not throw.
}

void Transfer::startWriting(const cl::CommandQueue& queue, const Buffer& target,
                            std::shared_ptr<const std::uint8_t> source, std::size_t bytes)
{
    wait();
    m_memory = std::move(source);
    queue.enqueueWriteBuffer(target.handle(), CL_FALSE, 0, bytes, m_memory.get(), nullptr, &m_event);
}

void Transfer::startReading(const cl::CommandQueue& queue, const Buffer& source,
                            const std::shared_ptr<std::uint8_t>& target, std::size_t bytes)
{
    wait();
    m_memory = target;
    queue.enqueueReadBuffer(source.handle(), CL_FALSE, 0, bytes, target.get(), nullptr, &m_event);
}

void Transfer::wait()
{
    if (m_event() == nullptr)
        return;
    m_event.wait();
    m_event = cl::Event();
    m_memory.reset();
}

void Readback::start(const Runtime& runtime, const Buffer& source, std::size_t bytes)
{
    if (bytes > m_capacity) {
        const std::size_t capacity = std::bit_ceil(bytes);
        m_memory = runtime.device().pixelAllocator()(capacity);
        m_capacity = capacity;
    }
    m_transfer.startReading(runtime.queue(), source, m_memory, bytes);
    m_size = bytes;
}

std::span<const std::uint8_t> Readback::bytes() const
{
    m_transfer.wait();
    return {m_memory.get(), m_size};
}

} // namespace houghscope
