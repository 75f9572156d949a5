#include "app/cli/batch_pipeline.h"

#include "app/cli/console.h"
#include "core/error.h"
#include "core/runtime/recovery.h"

#include <algorithm>

namespace houghscope {
namespace {

std::string takeOverText(const DeviceError& error, const DeviceInfo& device)
{
    return error.what() + (". Going on with device " + std::to_string(device.index)) + ", " + device.name;
}

void runBlankFrame(Pipeline& pipeline)
{
    Frame frame;
    frame.size = {32, 32};
    const auto pixels = allocatePixels(frame.size.area());
    std::fill_n(pixels.get(), frame.size.area(), 0);
    frame.pixels = pixels;
    Params params;
    params.find.circles = false;
    pipeline.run(frame, params);
}

} // namespace

BatchPipeline::BatchPipeline(DeviceOptions options)
    : m_options(std::move(options))
{
    try {
        open(m_options.selector);
    } catch (const DeviceError& error) {
        const auto device = m_options.selector.empty() ? retry(0, [](Pipeline&) {}) : std::nullopt;
        if (!device)
            throw;
        complain(takeOverText(error, *device));
    }
}

void BatchPipeline::run(const Frame& frame, const std::function<void(Pipeline&)>& work)
{
    try {
        work(m_pipeline ? *m_pipeline : open(std::to_string(m_deviceIndex)));
    } catch (const DeviceError& error) {
        const int failed = m_deviceIndex;
        if (const auto device = retry(failed, work))
            complain(frame.source + ": " + takeOverText(error, *device));
        else if (retry(failed, runBlankFrame))
            throw LimitError(error.what());
        else
            throw DeviceError(frame.source + ": " + error.what());
    }
}

Pipeline& BatchPipeline::open(const std::string& selector)
{
    // Its memory may be what the new one needs.
    m_pipeline.reset();
    DeviceOptions options = m_options;
    options.selector = selector;
    const Device device(options);
    m_deviceIndex = device.info().index;
    m_allocator = device.pixelAllocator();
    m_pipeline = std::make_unique<Pipeline>(device);
    return *m_pipeline;
}

std::optional<DeviceInfo> BatchPipeline::retry(int failed, const std::function<void(Pipeline&)>& work)
{
    return recoverOnAnyDevice(failed, m_options.selector.empty(),
                              [&](const std::string& selector) { work(open(selector)); });
}

} // namespace houghscope
