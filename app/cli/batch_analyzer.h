#pragma once

#include "core/analyzer.h"

#include <optional>

namespace houghscope {

/// An analyzer that outlives its device's faults, and reports them on standard error. A device that fails is opened
/// afresh; after that the others are tried, unless the options chose one.
class BatchAnalyzer {
public:
    /// Throws DeviceError if no device can be opened.
    explicit BatchAnalyzer(DeviceOptions options);

    PixelAllocator pixelAllocator() const { return m_allocator; }
    /// None after a fault that no device got over.
    const std::optional<Device>& device() const { return m_device; }

    /// Calls `work`, and again on a fresh device after each DeviceError. If it fails everywhere, throws LimitError
    /// where a device still works on a small picture, and otherwise DeviceError.
    void run(const Frame& frame, const std::function<void(Analyzer&)>& work);

private:
    Analyzer& open(const std::string& selector);
    std::optional<DeviceInfo> retry(int failed, const std::function<void(Analyzer&)>& work);

    DeviceOptions m_options;
    int m_deviceIndex = 0;
    PixelAllocator m_allocator;
    Analyzer m_analyzer;
    std::optional<Device> m_device;
};

} // namespace houghscope
