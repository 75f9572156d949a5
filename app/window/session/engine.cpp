#include "app/window/session/engine.h"

#include "core/shapes/strokes.h"
#include "ui/shape.h"

#include <cstring>

namespace houghscope {
namespace {

/// The pipeline takes new memory for a new picture, and so runs every stage.
Frame copyOf(Frame frame)
{
    const std::size_t bytes = byteCount(frame.size, frame.format);
    const auto pixels = allocatePixels(bytes);
    std::memcpy(pixels.get(), frame.pixels.get(), bytes);
    frame.pixels = pixels;
    return frame;
}

std::vector<std::vector<Segment>> spansOf(const Result& result, const std::vector<EdgePoint>& edges)
{
    // A stroke's line runs along its middle, away from both of its edges.
    const double reach = 1.5 + result.resolved.strokeWidth.value_or(straightStrokeWidth) / 2;
    std::vector<std::vector<Segment>> spans(result.lines.size());
    std::ranges::transform(result.lines, spans.begin(),
                           [&](const Line& line) { return supportedSpans(line, edges, reach); });
    return spans;
}

} // namespace

Engine::Engine(const Display& display)
    : m_presenter(display)
{
}

DeviceStatus Engine::open(const DeviceOptions& options)
{
    const Device device = m_presenter.openDevice(options);
    close();
    m_detector = Detector{device, Pipeline(device)};
    return {device.info(), listDevices(), m_presenter.mode(), QString::fromStdString(m_presenter.sharingFailure())};
}

void Engine::close()
{
    m_detector.reset();
    m_analysis.reset();
    m_drawn = {};
}

PixelAllocator Engine::pixelAllocator() const
{
    return m_detector ? m_detector->device.pixelAllocator() : PixelAllocator();
}

Output Engine::process(const Feed& feed, const Request& request)
{
    if (!m_analysis || m_analysed.pixels != feed.frame.pixels || m_analysed.index != feed.frame.index ||
        m_analysis->result.params != request.params || m_analysis->extras != request.extras) {
        m_analysis = analyse(feed, request);
        m_analysed = feed.frame;
    }
    Output output{m_analysis, {}};
    for (std::size_t pane = 0; pane < request.panes.size(); ++pane)
        output.pictures.push_back(draw(pane, request.panes[pane], *m_analysis));
    m_drawn = output;
    m_presenter.trim(request.panes.size());
    return output;
}

void Engine::perform(const Job& job)
{
    if (!m_analysis)
        throw Error("there is no picture yet");
    Pipeline& pipeline = detector().pipeline;
    const auto restore = [&] {
        if (job.runsPipeline)
            pipeline.run(m_analysis->result.frame, m_analysis->result.params);
    };
    try {
        job.work(pipeline, *m_analysis);
    } catch (...) {
        restore();
        throw;
    }
    restore();
}

Engine::Detector& Engine::detector()
{
    if (!m_detector)
        throw DeviceError("no OpenCL device is open");
    return *m_detector;
}

std::shared_ptr<const Analysis> Engine::analyse(const Feed& feed, const Request& request)
{
    Pipeline& pipeline = detector().pipeline;
    Frame frame = feed.frame;
    if (m_analysis && m_analysed.pixels == frame.pixels) {
        frame.pixels = m_analysis->result.frame.pixels;
        if (request.extras.stageTimes && !m_analysis->extras.stageTimes)
            frame = copyOf(frame);
    }

    auto analysis = std::make_shared<Analysis>();
    pipeline.setTimingStages(request.extras.stageTimes);
    const Result& result = analysis->result = pipeline.run(frame, request.params);
    analysis->take = feed.take;
    analysis->levelCount = pipeline.levelCount();
    analysis->extras = request.extras;

    if (!request.params.track || (m_analysis && m_analysis->take != feed.take))
        m_tracker = {};
    const auto tracks = request.params.track ? std::optional(m_tracker.update(result)) : std::nullopt;
    analysis->tracks = tracks;
    if (request.extras.supportedSpans)
        analysis->supportedSpans = spansOf(tracks ? withTracks(result, *tracks) : result, pipeline.edgePoints());
    if (request.extras.sourcePixels)
        analysis->sourcePixels = pipeline.render({}, result.frame.size);
    return analysis;
}

PanePicture Engine::draw(std::size_t pane, const PaneRequest& request, const Analysis& analysis)
{
    auto& [device, pipeline] = detector();
    const Frame& frame = analysis.result.frame;
    const Size stageSize = pipeline.size(request.view);
    const Size size = request.pictureSize(frame.size, stageSize);

    if (pane < m_drawn.pictures.size()) {
        const PanePicture& last = m_drawn.pictures[pane];
        const bool sameSource =
            request.view.stage == Stage::Source && m_drawn.analysis->result.frame.pixels == frame.pixels;
        if ((sameSource || m_drawn.analysis.get() == &analysis) && last.view == request.view &&
            last.picture->size == m_presenter.reduced(size))
            return last;
    }
    return {request.view, stageSize, m_presenter.draw(device, pipeline, pane, request.view, size)};
}

} // namespace houghscope
