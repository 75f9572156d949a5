#pragma once

#include "core/runtime/runtime.h"

namespace houghscope {

/// One copy at a time between host and device that runs unattended. It holds its host memory until the copy has ended,
/// whatever is thrown meanwhile, so every copy that does not block goes through it.
class Transfer {
public:
    Transfer() = default;
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer();

    /// Both wait for the last copy first.
    void startWriting(const cl::CommandQueue& queue, const Buffer& target, std::shared_ptr<const std::uint8_t> source,
                      std::size_t bytes);
    void startReading(const cl::CommandQueue& queue, const Buffer& source, const std::shared_ptr<std::uint8_t>& target,
                      std::size_t bytes);

    /// Null once the copy has been waited for.
    const cl::Event& event() const { return m_event; }
    void wait();

private:
    std::shared_ptr<const std::uint8_t> m_memory;
    cl::Event m_event;
};

/// The start of a buffer, read into memory that is kept from frame to frame.
class Readback {
public:
    void start(const Runtime& runtime, const Buffer& source, std::size_t bytes);
    /// Waits for the read. The bytes last until the next one starts.
    std::span<const std::uint8_t> bytes() const;

private:
    mutable Transfer m_transfer;
    std::shared_ptr<std::uint8_t> m_memory;
    std::size_t m_capacity = 0;
    std::size_t m_size = 0;
};

} // namespace houghscope
