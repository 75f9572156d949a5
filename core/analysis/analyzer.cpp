#include "core/analyzer.h"

#include "core/detections.h"
#include "core/error.h"
#include "core/measuring.h"
#include "core/tracking/tracking.h"

namespace houghscope {

struct Analyzer::State {
    std::optional<Pipeline> pipeline;
    Tracker tracker;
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
    return finished(std::move(result), std::move(detections), corrections);
}

Analysis Analyzer::inspect(const Frame& frame, const Plan& plan, const Corrections& corrections)
{
    Analysis analysis = run(frame, plan.params, corrections);
    analysis.inspection = houghscope::inspect(analysis, plan);
    return analysis;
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
    if (device)
        m_state->pipeline.emplace(*device);
}

} // namespace houghscope
