#include "core/runtime/device_list.h"

#include "core/error.h"
#include "kernels/common/shared.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace houghscope {
namespace {

constexpr std::size_t headerBytes = gpu::ListHeader * sizeof(cl_int);

} // namespace

void RawList::reset(Runtime& runtime, std::size_t capacity)
{
    runtime.reserve(m_buffer, headerBytes + capacity * m_itemBytes);
    runtime.zero(m_buffer, headerBytes);
    m_capacity = static_cast<int>(capacity);
}

void RawList::startReading(Runtime& runtime)
{
    enqueueRead(runtime, std::min<std::size_t>(m_count + m_count / 4 + 256, m_capacity));
}

void RawList::enqueueRead(Runtime& runtime, std::size_t items)
{
    if (!m_host || items > m_hostItems) {
        runtime.finish(); // An abandoned run may still be reading into the old memory.
        m_hostItems = std::bit_ceil(items);
        m_host = runtime.device().pixelAllocator()(headerBytes + m_hostItems * m_itemBytes);
    }
    runtime.queue().enqueueReadBuffer(m_buffer.handle(), CL_FALSE, 0, headerBytes + items * m_itemBytes, m_host.get(),
                                      nullptr, &m_arrival);
    m_itemsRead = items;
}

int RawList::header(std::size_t index) const
{
    m_arrival.wait();
    cl_int value = 0;
    std::memcpy(&value, m_host.get() + index * sizeof value, sizeof value);
    return value;
}

std::span<const std::uint8_t> RawList::bytes(Runtime& runtime)
{
    if (count() > m_capacity)
        throw LimitError("the edges are too dense to search for shapes; raise the blur or the Canny thresholds");
    m_count = static_cast<std::size_t>(count());
    if (m_count > m_itemsRead) {
        enqueueRead(runtime, m_count);
        m_arrival.wait();
    }
    return {m_host.get() + headerBytes, m_count * m_itemBytes};
}

} // namespace houghscope
