#pragma once

#include "core/tuning.h"

#include <exception>
#include <functional>

namespace houghscope {

/// Runs the pipeline for a search.
class Trials {
public:
    /// Unwinds the search, which catches it.
    struct Cancelled : std::exception {};

    Trials(Pipeline& pipeline, KeepGoing keepGoing);

    /// Empty where the pipeline refuses the parameters, which a search may well stray into.
    std::optional<Result> run(const Frame& frame, Params params);

    /// Never goes back.
    void advance(double done);

private:
    Pipeline& m_pipeline;
    KeepGoing m_keepGoing;
    double m_done = 0;
};

} // namespace houghscope
