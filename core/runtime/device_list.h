#pragma once

#include "core/error.h"
#include "core/runtime/transfer.h"

namespace houghscope {

/// More items were offered than a list had room for.
class ListOverflow : public LimitError {
public:
    using LimitError::LimitError;
};

/// The untyped part of DeviceList.
class RawList {
public:
    const Buffer& buffer() const { return m_buffer; }
    int capacity() const { return m_capacity; }

    /// Empties the list, ready for a kernel to append to it.
    void reset(Runtime& runtime, std::size_t capacity);
    /// Enqueues reading the count and about as many items as last time, so that one wait usually brings everything.
    void startReading(Runtime& runtime);

    /// The items that kernels offered, which may be more than the capacity. Waits for the read.
    int count() const { return header(0); }
    /// What a kernel left in the header after the count. Waits for the read.
    int note(std::size_t index = 0) const { return header(1 + index); }

protected:
    explicit RawList(std::size_t itemBytes)
        : m_itemBytes(itemBytes)
    {
    }

    /// Waits for the read. Throws ListOverflow.
    std::span<const std::uint8_t> bytes(Runtime& runtime);

private:
    int header(std::size_t index) const;
    std::size_t bytesFor(std::size_t items) const;

    std::size_t m_itemBytes;
    Buffer m_buffer;
    int m_capacity = 0;
    Readback m_host;
    std::size_t m_count = 0;
};

/// A list that kernels fill with APPEND (kernels/common/team.h). Its order is arbitrary.
template <typename T>
class DeviceList : public RawList {
public:
    DeviceList()
        : RawList(sizeof(T))
    {
    }

    /// Waits for the read. The items last until the next one.
    std::span<const T> items(Runtime& runtime)
    {
        const auto source = bytes(runtime);
        return {reinterpret_cast<const T*>(source.data()), source.size() / sizeof(T)};
    }
};

} // namespace houghscope
