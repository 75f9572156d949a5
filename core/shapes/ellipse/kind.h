#pragma once

#include "core/kind.h"

namespace houghscope {

class EllipseKind final : public Kind {
public:
    EllipseKind();

    std::vector<ParamSpec> parameters() const override;

    Shape make(std::span<const double> values) const override;
    std::optional<Curve> outline(const Shape& shape, Size frame) const override;
    Proximity proximity(const Shape& shape, Point point) const override;
    bool encloses(const Shape& shape, Point point) const override;
    double roughness(const Shape& shape) const override { return std::get<Ellipse>(shape).residual; }
    bool isSame(const Shape& a, const Shape& b, Size frame) const override;
    double sizeOf(const Shape& shape, const Scale& scale) const override;
    Shape mapped(const Shape& shape, const Homography& map) const override;

    std::unique_ptr<Finder> makeFinder(EdgeFinder& edges) const override;
    std::unique_ptr<MotionModel> motionModel(const Params& params, Size frame) const override;
    const VoteSpace* voteSpace() const override;
    const KindTuning& tuning() const override;
};

/// The score that `auto` stands for.
inline constexpr double usualEllipseScore = 0.45;

/// Takes the semi-axes in either order, and any angle.
Ellipse ellipseOf(Point centre, double along, double across, double angleDeg);

inline double axisRatio(const Shape& shape)
{
    return std::get<Ellipse>(shape).b / std::get<Ellipse>(shape).a;
}

} // namespace houghscope
