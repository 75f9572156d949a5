#pragma once

#include "core/tuning/scorecard.h"

namespace houghscope {

/// The thresholds of the wanted kinds.
/// One run with them wide open shows every value's effect, so they are fitted rather than searched.
class OpenThresholds {
public:
    explicit OpenThresholds(const std::vector<LabelledFrame>& frames);

    Params opened(Params params) const;

    /// Sets each to a round number in the middle of the range that does best. `card` is of runs with `open`, and keeps
    /// what passes.
    Params fitted(Params open, Scorecard& card) const;

private:
    std::array<std::vector<Shape>, kindCount> m_wanted;
    std::array<int, kindCount> m_maxInFrame{};
    double m_diagonal = 0; ///< Of the largest frame.
};

} // namespace houghscope
