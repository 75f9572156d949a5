#pragma once

#include "core/kind.h"

namespace houghscope {

class ArcKind final : public Kind {
public:
    ArcKind();

    std::vector<ParamSpec> parameters() const override;

    Shape make(std::span<const double> values) const override;
    std::optional<Curve> outline(const Shape& shape, Size frame) const override;
    Shape withOutline(const Shape& shape, const Curve& outline) const override;
    Proximity proximity(const Shape& shape, Point point) const override;
    double roughness(const Shape& shape) const override { return std::get<Arc>(shape).residual; }
    bool isSame(const Shape& a, const Shape& b, Size frame) const override;
    double sizeOf(const Shape& shape, const Scale& scale) const override;
    Shape mapped(const Shape& shape, const Homography& map) const override;

    std::unique_ptr<Finder> makeFinder(EdgeFinder& edges) const override;
    std::unique_ptr<MotionModel> motionModel(const Params& params, Size frame) const override;
    const VoteSpace* voteSpace() const override;
    const KindTuning& tuning() const override;
};

/// Takes any angle for the start.
Arc arcOf(Point centre, double radius, double startDeg, double sweepDeg);

/// `share` runs from 0 at its start to 1 at its end.
Point pointOnArc(const Arc& arc, double share);

} // namespace houghscope
