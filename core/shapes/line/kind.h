#pragma once

#include "core/geometry.h"
#include "core/kind.h"

namespace houghscope {

inline Point normalOf(const Line& line)
{
    return unitVector(line.thetaDeg);
}

/// How far the point lies from the line, along its normal.
inline double offsetFrom(const Line& line, Point point)
{
    return dot(point, normalOf(line)) - line.rho;
}

class LineKind final : public Kind {
public:
    LineKind();

    std::vector<ParamSpec> parameters() const override;

    Shape make(std::span<const double> values) const override;
    std::optional<Curve> outline(const Shape& shape, Size frame) const override;
    Proximity proximity(const Shape& shape, Point point) const override;
    bool isSame(const Shape& a, const Shape& b, Size frame) const override;
    double sizeOf(const Shape& shape, const Scale& scale) const override;
    Shape mapped(const Shape& shape, const Homography& map) const override;

    std::unique_ptr<Finder> makeFinder(EdgeFinder& edges) const override;
    std::unique_ptr<MotionModel> motionModel(const Params& params, Size frame) const override;
    const VoteSpace* voteSpace() const override;
    const KindTuning& tuning() const override;
};

} // namespace houghscope
