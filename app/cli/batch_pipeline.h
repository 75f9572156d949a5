#pragma once

#include "core/pipeline.h"

#include <optional>

namespace houghscope {

/// A pipeline that outlives its device's faults, and reports them on standard error. A device that fails is opened
/// afresh; after that the others are tried, unless the options chose one.
class BatchPipeline {
public:
    /// Throws DeviceError if no device can be opened.
    explicit BatchPipeline(DeviceOptions options);

    PixelAllocator pixelAllocator() const { return m_allocator; }

    /// Calls `work`, and again on a new pipeline after each DeviceError. If it fails everywhere, throws LimitError
    /// where a device still works on a small picture, and otherwise DeviceError.
    void run(const Frame& frame, const std::function<void(Pipeline&)>& work);

private:
    Pipeline& open(const std::string& selector);
    std::optional<DeviceInfo> retry(int failed, const std::function<void(Pipeline&)>& work);

    DeviceOptions m_options;
    int m_deviceIndex = 0;
    PixelAllocator m_allocator;
    std::unique_ptr<Pipeline> m_pipeline;
};

} // namespace houghscope
