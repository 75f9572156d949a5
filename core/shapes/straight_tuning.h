#pragma once

#include "core/kind_tuning.h"

namespace houghscope {

/// What lines and segments share: both are drawn as a segment, and `angles` limits both.
class StraightTuning : public KindTuning {
public:
    const Kind& drawnAs() const override;
    const Drawing& drawing() const override;
    Shape drawnThrough(std::span<const Point> points) const override;
    void checkDrawn(const Shape& drawn) const override;
    double tolerance(const Shape& drawn) const override;
};

/// The sine of 10 degrees. Without it, a short drawing would fit any line that crosses it.
inline constexpr double maxDrawnTurn = 0.17;
/// How far a drawn angle may be off, in degrees.
inline constexpr double drawnAngleMargin = 5;
/// How much the same length differs from one picture to the next.
inline constexpr double lengthScatter = 1;

/// For `angles`, which must not be empty.
Hypothesis anglesHypothesis(const Miss& miss, std::string_view stage, double (*theta)(const Shape&));

/// The ranges that hold the wanted directions with a margin; none if they would hold every direction.
std::vector<AngleRange> rangesAround(const std::vector<LabelledFrame>& frames, double margin);
/// The most straight shapes that any frame wants in one range.
std::ptrdiff_t maxInRange(const std::vector<LabelledFrame>& frames, std::vector<AngleRange> ranges);
SearchAxis anglesAxis(const std::vector<LabelledFrame>& frames);

} // namespace houghscope
