#include "core/tuning/trials.h"

#include "core/error.h"

#include <algorithm>

namespace houghscope {

Trials::Trials(Pipeline& pipeline, KeepGoing keepGoing)
    : m_pipeline(pipeline)
    , m_keepGoing(std::move(keepGoing))
{
}

std::optional<Result> Trials::run(const Frame& frame, Params params)
{
    // Tracking holds automatic values from one frame to the next, and no trial should depend on those before it.
    params.track = false;
    if (m_keepGoing && !m_keepGoing(m_done))
        throw Cancelled();
    try {
        return m_pipeline.run(frame, params);
    } catch (const ParamError&) {
        return std::nullopt;
    } catch (const LimitError&) {
        return std::nullopt;
    }
}

void Trials::advance(double done)
{
    m_done = std::clamp(done, m_done, 1.0);
}

} // namespace houghscope
