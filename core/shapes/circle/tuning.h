#pragma once

#include "core/kind_tuning.h"

namespace houghscope {

class CircleTuning final : public KindTuning {
public:
    const Kind& drawnAs() const override;
    const Drawing& drawing() const override;
    Shape drawnThrough(std::span<const Point> points) const override;
    void checkDrawn(const Shape& drawn) const override;
    double tolerance(const Shape& drawn) const override;
    double misfit(const Shape& detected, const Shape& drawn) const override;
    Shape snapped(const Shape& drawn, const Shape& detected) const override;
    std::string inWords(const Shape& detected) const override;
    std::vector<Hypothesis> hypotheses(const Miss& miss) const override;
    void reset(Params& params) const override;
    std::vector<SearchAxis> axes(const std::vector<LabelledFrame>& frames) const override;
    void openThresholds(Params& params, std::span<const Shape> wanted) const override;
    std::vector<Threshold> thresholds(const Params& open, double diagonal) const override;
    Changes restart() const override;
};

} // namespace houghscope
