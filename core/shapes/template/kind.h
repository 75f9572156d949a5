#pragma once

#include "core/kind.h"

namespace houghscope {

/// To the rest of the program a match is the circle that holds it; chainsOf() gives what lies inside.
class TemplateKind final : public Kind {
public:
    TemplateKind();

    std::vector<ParamSpec> parameters() const override;
    Shape make(std::span<const double> values) const override;
    std::optional<Curve> outline(const Shape& shape, Size frame) const override;
    Proximity proximity(const Shape& shape, Point point) const override;
    bool encloses(const Shape& shape, Point point) const override;
    bool isSame(const Shape& a, const Shape& b, Size frame) const override;
    double sizeOf(const Shape& shape, const Scale& scale) const override;
    Shape mapped(const Shape& shape, const Homography& map) const override;
    std::unique_ptr<Finder> makeFinder(EdgeFinder& edges) const override;
    std::unique_ptr<MotionModel> motionModel(const Params& params, Size frame) const override;
    const VoteSpace* voteSpace() const override;
    const KindTuning& tuning() const override;
};

/// The score that `auto` stands for.
inline constexpr double usualTemplateScore = 0.65;

/// From 0 up to 360.
double angleOf(Point direction);

} // namespace houghscope
