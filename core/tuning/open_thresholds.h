#pragma once

#include "core/tuning/scorecard.h"

namespace houghscope {

/// The parameters that only sort detections in or out: the radius range, circle-score, line-votes and segment-length.
/// One run with them wide open shows every value's effect, so they are fitted rather than searched.
class OpenThresholds {
public:
    explicit OpenThresholds(const std::vector<Lesson>& lessons);

    /// A circle-score below the usual one stays, since it also eases the detector's other tests.
    Params opened(Params params) const;

    /// Sets each to a round number in the middle of the range that does best. `card` is of runs with `open`, and keeps
    /// what passes.
    Params fitted(Params open, Scorecard& card) const;

private:
    std::vector<double> m_radii;
    std::vector<double> m_segmentLengths;
    bool m_hasLines = false;
    double m_diagonal = 0; ///< Of the largest frame.
};

} // namespace houghscope
