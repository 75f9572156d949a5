#include "core/analyzer.h"

#include "core/detections.h"
#include "core/error.h"
#include "core/measuring.h"
#include "core/metrology/reference.h"
#include "core/tracking/tracking.h"

namespace houghscope {

struct Analyzer::State {
    std::optional<Pipeline> pipeline;
    Tracker tracker;
    std::optional<Device> device;
    std::optional<ReferenceCheck> reference;
};

Analyzer::Analyzer(const std::optional<Device>& device)
    : m_state(std::make_unique<State>())
{
    setDevice(device);
}

Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

Analysis Analyzer::run(const Frame& frame, const Params& params, const Corrections& corrections)
{
    Result result = pipeline().run(frame, params);
    if (!params.track)
        restart();
    std::vector<Detection> detections = params.track ? m_state->tracker.update(result) : untracked(result.kept);
    Analysis analysis = finished(std::move(result), std::move(detections), corrections);
    if (params.derives(Derivation::Tilt))
        analysis.derived.tiltDeg = tiltOf(pipeline().edgePoints(), frame.size);
    return analysis;
}

Analysis Analyzer::inspect(const Frame& frame, const Plan& plan, const Corrections& corrections)
{
    Analysis analysis = run(frame, plan.params, corrections);
    analysis.inspection = inspect(analysis, plan);
    return analysis;
}

Inspection Analyzer::inspect(const Analysis& analysis, const Plan& plan)
{
    if (!plan.reference)
        return houghscope::inspect(analysis, plan);
    State& state = *m_state;
    if (!state.device)
        throw DeviceError("no OpenCL device is open");
    return (state.reference ? *state.reference : state.reference.emplace(*state.device)).inspect(analysis, plan);
}

void Analyzer::restart()
{
    m_state->tracker = {};
}

Pipeline& Analyzer::pipeline()
{
    std::optional<Pipeline>& pipeline = m_state->pipeline;
    if (!pipeline)
        throw DeviceError("no OpenCL device is open");
    return *pipeline;
}

void Analyzer::setDevice(const std::optional<Device>& device)
{
    m_state->pipeline.reset();
    m_state->reference.reset();
    m_state->device = device;
    if (device)
        m_state->pipeline.emplace(*device);
}

} // namespace houghscope
