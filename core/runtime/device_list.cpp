#include "core/runtime/device_list.h"

#include "kernels/common/shared.h"

#include <algorithm>
#include <cstring>

namespace houghscope {
namespace {

constexpr std::size_t headerBytes = gpu::ListHeader * sizeof(cl_int);

} // namespace

void RawList::reset(Runtime& runtime, std::size_t capacity)
{
    runtime.reserve(m_buffer, bytesFor(capacity));
    runtime.zero(m_buffer, headerBytes);
    m_capacity = static_cast<int>(capacity);
}

void RawList::startReading(Runtime& runtime)
{
    m_host.start(runtime, m_buffer, bytesFor(std::min<std::size_t>(m_count + m_count / 4 + 256, m_capacity)));
}

std::size_t RawList::bytesFor(std::size_t items) const
{
    return headerBytes + items * m_itemBytes;
}

int RawList::header(std::size_t index) const
{
    cl_int value = 0;
    std::memcpy(&value, &m_host.bytes()[index * sizeof value], sizeof value);
    return value;
}

std::span<const std::uint8_t> RawList::bytes(Runtime& runtime)
{
    if (count() > m_capacity)
        throw ListOverflow("the edges are too dense to search for shapes; raise the blur or the Canny thresholds");
    m_count = static_cast<std::size_t>(count());
    if (bytesFor(m_count) > m_host.bytes().size())
        m_host.start(runtime, m_buffer, bytesFor(m_count));
    return m_host.bytes().subspan(headerBytes, m_count * m_itemBytes);
}

} // namespace houghscope
