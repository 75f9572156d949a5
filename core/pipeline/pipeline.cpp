#include "core/pipeline.h"

#include "core/calibration.h"
#include "core/calibration/auto_lens.h"
#include "core/error.h"
#include "core/evidence/support.h"
#include "core/gauge/linear_sizes.h"
#include "core/levels.h"
#include "core/pipeline/shape_search.h"
#include "core/pipeline/stage_reader.h"
#include "core/pipeline/support_prober.h"
#include "core/runtime/device_list.h"
#include "core/runtime/device_state.h"
#include "core/views.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace houghscope {

class Pipeline::Stages {
public:
    explicit Stages(const Device& device)
        : runtime(device)
    {
    }
    Stages(const Stages&) = delete;
    Stages& operator=(const Stages&) = delete;
    // A driver that is still at work when the program ends may crash.
    ~Stages() { runtime.drain(); }

    /// Runs `work`, giving any failure of the device or of memory the name of the stage it came from.
    template <typename Work>
    auto guarded(const Work& work)
    {
        // Such a failure may strike between any two steps of a stage, so nothing made from the frame can be trusted.
        try {
            const Runtime::Rejoin rejoin(runtime);
            return work();
        } catch (const cl::Error& error) {
            edges.forgetFrames();
            throw DeviceError(runtime.device().info().name + " failed in the " + std::string(runtime.stage()) +
                              " stage: " + describe(error));
        } catch (const std::bad_alloc&) {
            edges.forgetFrames();
            throw LimitError("the " + std::string(runtime.stage()) +
                             " stage ran out of memory; use a smaller picture or find fewer kinds of shape");
        }
    }

    /// Runs `work` with the stages set to the last successful run. The stages of a `view` are not rectified, so that
    /// they line up with the results.
    template <typename Work>
    auto onLastRun(const Work& work, const StageView& view = {})
    {
        if (!m_hasRun)
            throw Error("there is nothing to show before a frame has been processed");
        Params params = m_calibrated;
        if (isVotes(view.stage) && view.rowsVoted < 1) {
            const double top = view.rowsVoted * m_frame.size.height - 0.5;
            params.regions.excluded.push_back({Region::Shape::Rectangle, {{-1, top}, {maxFrameSide, maxFrameSide}}});
        }
        setInput(m_frame, params, view.stage == Stage::Source ? m_warp : correctingWarp(m_calibrated, m_frame.size),
                 false);
        return guarded(work);
    }

    DevicePicture shown(const StageView& view, Size size)
    {
        checkFrameSize(size);
        if (isVotes(view.stage) && view.rowsVoted < 1) {
            StageView complete = view;
            complete.rowsVoted = 1;
            onLastRun([&] { stageReader.shown(complete, size); }, complete);
        }
        return onLastRun([&] { return stageReader.shown(view, size); }, view);
    }

    Result run(const Frame& given, const Params& params)
    {
        const Frame frame = withLevels(given, params, m_frame);
        runtime.dropStageTimes();
        // A run that failed may have left anything in the stages.
        const bool holdsAuto = std::exchange(m_lastRunEnded, false) && params.track && followsLast(frame, params);
        Result result;
        const Params calibrated = calibrate(frame, params, result.warnings);
        const Warp warp = searchingWarp(calibrated, frame.size);
        setInput(frame, calibrated, warp, holdsAuto);
        search.start();
        runtime.enterStage("results");

        result.frame.size = warp.size;
        result.params = edges.params();
        result.resolved = calibrated;
        result.resolved.levels = resolvedLevels(frame, params.levels);
        edges.startReadingThresholds();
        search.finish(result);
        result.resolved.canny = edges.resolvedThresholds();
        runtime.finish();
        result.stageTimes = runtime.takeStageTimes();

        if (warp.isRectified())
            mapShapes(result, warp.fromPicture.inverse());
        result.frame = m_frame = frame;
        result.params = m_params = params;
        if (holdsAuto)
            result.resolved.cameraGamma = m_gamma;
        measureSizesInLight(result);
        m_gamma = result.resolved.cameraGamma;
        m_calibrated = calibrated;
        m_calibrated.of<Match>().outlines = result.resolved.of<Match>().outlines;
        m_warp = warp;
        m_hasRun = m_lastRunEnded = true;
        return result;
    }

    Distributions distributions()
    {
        Distributions result;
        result.gray = stageReader.grayLevels(edges.gray());
        result.equalized =
            m_params.equalize.mode == Equalize::Off ? result.gray : stageReader.grayLevels(edges.equalized());
        result.byKey["canny-low"] = result.byKey["canny-high"] =
            stageReader.edgeStrengths(m_params.canny.high.value_or(0));
        for (const Kind* kind : kinds()) {
            if (kind->isSought(m_params))
                search.finders()[kind->index()]->addDistributions(result);
        }
        return result;
    }

    /// From the picture that was searched to the one that results are given in.
    std::vector<EdgePoint> inPicture(std::vector<EdgePoint> points) const
    {
        if (!m_warp.isRectified())
            return points;
        const Homography map = m_warp.fromPicture.inverse();
        for (EdgePoint& point : points)
            point = projected(point, map);
        std::ranges::stable_sort(points, {}, [](const EdgePoint& point) { return point.position.y; });
        return points;
    }

    std::vector<EdgePoint> support(const Shape& shape)
    {
        if (const auto* match = std::get_if<Match>(&shape))
            return supportOf(chainsOf(*match, m_calibrated, m_frame.size), inPicture(stageReader.edgePoints()),
                             m_frame.size);
        const Shape searched = m_warp.isRectified() ? kindOf(shape).mapped(shape, m_warp.fromPicture) : shape;
        return inPicture(supportOf(searched, stageReader.edgePoints(), m_params));
    }

    std::vector<std::vector<Segment>> supportedSpans(std::vector<Shape> shapes)
    {
        if (!m_warp.isRectified())
            return m_prober.spans(edges, shapes);
        for (Shape& shape : shapes)
            shape = kindOf(shape).mapped(shape, m_warp.fromPicture);
        auto all = m_prober.spans(edges, shapes);
        const Homography map = m_warp.fromPicture.inverse();
        for (std::vector<Segment>& spans : all) {
            for (Segment& span : spans)
                span = {map(span.from), map(span.to)};
        }
        return all;
    }

    const Params& lastParams() const { return m_params; }
    int levelCount() const { return m_hasRun ? levelCountFor(m_frame.size, m_params) : 0; }

    Runtime runtime;
    EdgeFinder edges{runtime};
    ShapeSearch search{edges};
    StageReader stageReader{edges, search.finders()};
    Renderer renderer;

private:
    int levelCountFor(Size size, const Params& params) const
    {
        int count = 1;
        for (const Kind* kind : kinds()) {
            if (kind->isSought(params))
                count = std::max(count, search.finders()[kind->index()]->levelCount(size, params));
        }
        return count;
    }

    bool followsLast(const Frame& frame, const Params& params) const
    {
        return frame.index > m_frame.index && frame.source == m_frame.source && frame.size == m_frame.size &&
               params == m_params;
    }

    void setInput(const Frame& frame, Params params, const Warp& warp, bool holdsAuto)
    {
        params.regions = warpedRegions(params.regions, warp);
        edges.setInput(frame, params, warp, levelCountFor(warp.size, params), holdsAuto);
    }

    /// The parameters with the lens, plane and scale that apply to this frame.
    Params calibrate(const Frame& frame, Params params, std::vector<std::string>& warnings)
    {
        if (params.lens.isAuto) {
            params.lens = {m_autoLens.of(frame, [&] {
                edges.setInput(frame, {}, {frame.size, {}, {}}, 1, false);
                return stageReader.edgePoints();
            })};
            if (!params.lens.model)
                warnings.emplace_back("the lens is not corrected: there are too few long, straight edges away from "
                                      "the picture's centre to estimate it; try a picture of a grid or a building");
        }
        return withFittingCalibration(std::move(params), frame, warnings);
    }

    Frame m_frame;
    Params m_params;
    Params m_calibrated;
    Warp m_warp;
    AutoLens m_autoLens;
    Auto<double> m_gamma;
    SupportProber m_prober;
    bool m_hasRun = false;
    bool m_lastRunEnded = false;
};

Pipeline::Pipeline(const Device& device)
    : m_stages(std::make_unique<Stages>(device))
{
}

Pipeline::Pipeline(Pipeline&&) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&&) noexcept = default;
Pipeline::~Pipeline() = default;

Result Pipeline::run(const Frame& frame, const Params& params)
{
    const auto start = std::chrono::steady_clock::now();
    checkFrameSize(frame.size);
    if (params != m_stages->lastParams())
        validate(params);
    std::optional<Result> result;
    while (!result) {
        try {
            result = m_stages->guarded([&] { return m_stages->run(frame, params); });
        } catch (const ListOverflow&) {
            if (!m_stages->edges.growLists())
                throw;
        }
    }
    result->milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return std::move(*result);
}

void Pipeline::prefetch(const Frame& frame)
{
    m_stages->guarded([&] { m_stages->edges.prefetch(frame); });
}

void Pipeline::setTimingStages(bool on)
{
    m_stages->runtime.setTiming(on);
}

std::size_t Pipeline::deviceBytes() const
{
    return m_stages->runtime.heldBytes();
}

Size Pipeline::size(const StageView& view)
{
    return m_stages->onLastRun([&] { return m_stages->stageReader.size(view); }, view);
}

int Pipeline::levelCount() const
{
    return m_stages->levelCount();
}

void Pipeline::render(const StageView& view, const cl::Image& target)
{
    Stages& stages = *m_stages;
    const Size size = stages.guarded([&] { return sizeOf(target); });
    const DevicePicture picture = stages.shown(view, size);
    stages.guarded([&] { stages.renderer.render(stages.runtime, picture, target); });
}

Plane<Rgba> Pipeline::render(const StageView& view, Size size)
{
    Stages& stages = *m_stages;
    const DevicePicture picture = stages.shown(view, size);
    return stages.guarded([&] { return stages.renderer.render(stages.runtime, picture, size); });
}

Plane<float> Pipeline::values(const StageView& view)
{
    return m_stages->onLastRun([&] { return m_stages->stageReader.values(view); },
                               view.stage == Stage::Source ? StageView{Stage::Gray, 0, {}} : view);
}

Plane<std::uint8_t> Pipeline::dump(const StageView& view)
{
    const Plane<float> plane = values(view);
    const bool isScaled = view.stage == Stage::Gradient || isVotes(view.stage);
    const double scale = isScaled ? 255.0 / std::max(1.0F, std::ranges::max(plane.values)) : 1;
    Plane<std::uint8_t> bytes{plane.size, std::vector<std::uint8_t>(plane.values.size())};
    std::ranges::transform(plane.values, bytes.values.begin(),
                           [scale](float value) { return static_cast<std::uint8_t>(std::lrint(value * scale)); });
    return bytes;
}

std::vector<EdgePoint> Pipeline::edgePoints()
{
    return m_stages->onLastRun([&] { return m_stages->inPicture(m_stages->stageReader.edgePoints()); });
}

std::vector<EdgePoint> Pipeline::support(const Shape& shape)
{
    return m_stages->onLastRun([&] { return m_stages->support(shape); });
}

std::vector<std::vector<Segment>> Pipeline::supportedSpans(const std::vector<Shape>& shapes)
{
    return m_stages->onLastRun([&] { return m_stages->supportedSpans(shapes); });
}

Distributions Pipeline::distributions()
{
    return m_stages->onLastRun([&] { return m_stages->distributions(); });
}

} // namespace houghscope
