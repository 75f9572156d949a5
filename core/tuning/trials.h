#pragma once

#include "core/pipeline.h"

#include <exception>
#include <functional>

namespace houghscope {

/// Hears before each run how much of a search is done, from 0 to 1. Returning false cancels the search.
using KeepGoing = std::function<bool(double done)>;

/// Runs the pipeline for a search.
class Trials {
public:
    /// Unwinds the search, which catches it.
    struct Cancelled : std::exception {};

    Trials(Pipeline& pipeline, KeepGoing keepGoing);

    /// Empty where the pipeline refuses the parameters, which a search may well stray into.
    std::optional<Result> run(const Frame& frame, Params params);

    /// Never goes back.
    void reach(double done);

private:
    Pipeline& m_pipeline;
    KeepGoing m_keepGoing;
    double m_done = 0;
};

} // namespace houghscope
