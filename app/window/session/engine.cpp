#include "app/window/session/engine.h"

#include "core/calibration.h"
#include "core/kind.h"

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

std::map<Identity, std::vector<Segment>> spansOf(const Analysis& analysis, Pipeline& pipeline)
{
    // Beyond so many, lines hide the picture however they are drawn.
    constexpr std::size_t maxLines = 2000;
    std::vector<const Detection*> lines;
    std::vector<Shape> shapes;
    for (const Detection& detection : analysis.detections) {
        if (kindOf(detection.shape).isUnbounded && lines.size() < maxLines) {
            lines.push_back(&detection);
            shapes.push_back(detection.shape);
        }
    }
    std::map<Identity, std::vector<Segment>> spans;
    const std::vector<std::vector<Segment>> found = pipeline.supportedSpans(shapes);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        // Beyond its extent, the detector found only what chance gives.
        const std::optional<Segment>& extent = lines[i]->extent;
        std::vector<Segment> own;
        for (const Segment& span : found[i]) {
            const Segment part = extent ? Segment{nearestOn(*extent, span.from), nearestOn(*extent, span.to)} : span;
            if (lengthOf(part) > 0)
                own.push_back(part);
        }
        // What is counted must be seen, even a line of dots or one that was added by hand.
        if (own.empty() && extent)
            own = {*extent};
        if (!own.empty())
            spans[lines[i]->id] = own;
    }
    return spans;
}

/// Leaves of tracking only that it steadies.
void forgetTracks(Analysis& analysis)
{
    analysis.result.params.track = analysis.result.resolved.track = false;
    // By age, so that the numbers are steady too.
    std::ranges::sort(analysis.detections, {}, &Detection::id);
    std::array<int, kindCount> ranks{};
    for (Detection& detection : analysis.detections) {
        detection.track.reset();
        detection.worldVelocity.reset();
        if (!hasWorld(analysis.result.resolved))
            detection.world.reset();
        detection.number = ++ranks.at(detection.id.kind);
    }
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
    m_analyzer.setDevice(device);
    m_device = device;
    return {device.info(), listDevices(), m_presenter.mode(), QString::fromStdString(m_presenter.sharingFailure())};
}

void Engine::close()
{
    m_analyzer.setDevice(std::nullopt);
    m_device.reset();
    m_analysis.reset();
    m_drawn = {};
}

Output Engine::process(const Feed& feed, const Request& request)
{
    if (!m_analysis || m_analysed.pixels != feed.frame.pixels || m_analysed.index != feed.frame.index ||
        m_analysis->result.params != request.params || m_analysis->corrections != request.corrections ||
        m_analysis->extras != request.extras || m_analysis->plan != request.plan) {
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
    Pipeline& pipeline = m_analyzer.pipeline();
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

std::shared_ptr<const LiveAnalysis> Engine::analyse(const Feed& feed, const Request& request)
{
    Pipeline& pipeline = m_analyzer.pipeline();
    Frame frame = feed.frame;
    if (m_analysis && m_analysed.pixels == frame.pixels) {
        frame.pixels = m_analysis->result.frame.pixels;
        if (request.extras.stageTimes && !m_analysis->extras.stageTimes)
            frame = copyOf(frame);
    }

    if (m_analysis && (m_analysis->take != feed.take || (request.params.track && !m_analysis->result.params.track)))
        m_analyzer.restart();
    pipeline.setTimingStages(request.extras.stageTimes);
    Params params = request.params;
    params.track = params.track || request.extras.steadiness;
    auto analysis = std::make_shared<LiveAnalysis>(LiveAnalysis{m_analyzer.run(frame, params, request.corrections),
                                                                request.corrections,
                                                                feed.take,
                                                                pipeline.levelCount(),
                                                                request.extras,
                                                                {},
                                                                {}});
    if (params.track != request.params.track)
        forgetTracks(*analysis);
    analysis->supportedSpans = spansOf(*analysis, pipeline);
    try {
        Plan plan = analysis->plan = request.plan;
        plan.params = request.params;
        if (plan.reference)
            analysis->inspection = m_analyzer.inspect(*analysis, plan);
    } catch (const ParamError& error) {
        analysis->planFault = error.what();
    }
    if (request.extras.sourcePixels)
        analysis->sourcePixels = pipeline.render({}, frame.size);
    return analysis;
}

PanePicture Engine::draw(std::size_t pane, const PaneRequest& request, const LiveAnalysis& analysis)
{
    Pipeline& pipeline = m_analyzer.pipeline();
    const Frame& frame = analysis.result.frame;
    const Size stageSize = pipeline.size(request.view);
    const Size size = request.pictureSize(frame.size, stageSize);
    const auto m = request.view.isRectified ? showingWarp(analysis.result.resolved, frame.size).fromPicture.matrix
                                            : Homography().matrix;
    const QTransform warp(m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]);

    if (pane < m_drawn.pictures.size()) {
        const PanePicture& last = m_drawn.pictures[pane];
        const Result& drawn = m_drawn.analysis->result;
        const bool sameSource = request.view.stage == Stage::Source && drawn.frame.pixels == frame.pixels &&
                                drawn.resolved.lens == analysis.result.resolved.lens && last.warp == warp;
        if ((sameSource || m_drawn.analysis.get() == &analysis) && last.view == request.view &&
            last.picture->size == m_presenter.reduced(size))
            return last;
    }
    if (!m_device)
        throw DeviceError("no OpenCL device is open");
    return {request.view, stageSize, m_presenter.draw(*m_device, pipeline, pane, request.view, size), warp};
}

} // namespace houghscope
