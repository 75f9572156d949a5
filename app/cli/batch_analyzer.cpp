#include "app/cli/batch_analyzer.h"

#include "app/cli/console.h"
#include "core/device.h"
#include "core/error.h"

#include <algorithm>

namespace houghscope {
namespace {

std::string takeOverText(const DeviceError& error, const DeviceInfo& device)
{
    return error.what() + (". Going on with device " + std::to_string(device.index)) + ", " + device.name;
}

void runBlankFrame(Analyzer& analyzer)
{
    Frame frame;
    frame.size = {32, 32};
    const auto pixels = allocatePixels(frame.size.area());
    std::fill_n(pixels.get(), frame.size.area(), 0);
    frame.pixels = pixels;
    Params params;
    params.find[kindIndex<Circle>] = false;
    analyzer.pipeline().run(frame, params);
}

} // namespace

BatchAnalyzer::BatchAnalyzer(DeviceOptions options)
    : m_options(std::move(options))
{
    try {
        open(m_options.selector);
    } catch (const DeviceError& error) {
        const auto device = m_options.selector.empty() ? retry(0, [](Analyzer&) {}) : std::nullopt;
        if (!device)
            throw;
        complain(takeOverText(error, *device));
    }
}

void BatchAnalyzer::run(const Frame& frame, const std::function<void(Analyzer&)>& work)
{
    try {
        work(m_device ? m_analyzer : open(std::to_string(m_deviceIndex)));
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

Analyzer& BatchAnalyzer::open(const std::string& selector)
{
    // Its memory may be what the new one needs.
    m_analyzer.setDevice(std::nullopt);
    m_device.reset();
    DeviceOptions options = m_options;
    options.selector = selector;
    const Device device(options);
    m_deviceIndex = device.info().index;
    m_allocator = device.pixelAllocator();
    m_analyzer.setDevice(device);
    m_device = device;
    return m_analyzer;
}

std::optional<DeviceInfo> BatchAnalyzer::retry(int failed, const std::function<void(Analyzer&)>& work)
{
    return recoverOnAnyDevice(failed, m_options.selector.empty(),
                              [&](const std::string& selector) { work(open(selector)); });
}

} // namespace houghscope
