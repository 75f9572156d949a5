#pragma once

#include "core/analyzer.h"

namespace houghscope {

/// Gives shapes lasting identities, smooths them and bridges a few missed frames; see Analyzer::run().
class Tracker {
public:
    Tracker();
    Tracker(Tracker&&) noexcept;
    Tracker& operator=(Tracker&&) noexcept;
    ~Tracker();

    /// Kinds without a MotionModel pass through untracked.
    std::vector<Detection> update(const Result& result);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace houghscope
