#pragma once

#include "core/kind_tuning.h"

namespace houghscope {

/// What ellipses and arcs share: both are drawn as themselves, and compared along their outlines.
class CurveTuning : public KindTuning {
public:
    double misfit(const Shape& detected, const Shape& drawn) const override;
    Shape snapped(const Shape& drawn, const Shape& detected) const override;
};

/// A parameter that limits one figure of a shape.
struct FigureLimit {
    std::string_view key;
    std::string_view figure; ///< In words.
    double (*read)(const Shape&);
    bool isUpper = false;
    double slack = 0;   ///< How far beyond the limit a shape is still kept.
    double scatter = 0; ///< See Threshold.
    int decimals = 1;
};

/// `drawn` is the drawing's own figure, or 0 where it has none, as of quality.
Hypothesis limitHypothesis(const Miss& miss, std::string_view stage, const FigureLimit& limit, double drawn);

/// For each of the limits, and then for the count, the significance and the stroke width.
std::vector<Hypothesis> curveHypotheses(const Miss& miss, std::string_view stage, std::span<const FigureLimit> limits,
                                        std::string_view countKey, int maxCount);
void openLimits(Params& params, std::span<const FigureLimit> limits, std::span<const Shape> wanted);
std::vector<Threshold> limitThresholds(const Params& open, std::span<const FigureLimit> limits);

} // namespace houghscope
