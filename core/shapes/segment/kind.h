#pragma once

#include "core/kind.h"

namespace houghscope {

class SegmentKind final : public Kind {
public:
    SegmentKind();

    std::vector<ParamSpec> parameters() const override;

    Shape make(std::span<const double> values) const override;
    std::optional<Curve> outline(const Shape& shape, Size frame) const override;
    Shape withOutline(const Shape& /*shape*/, const Curve& outline) const override
    {
        return std::get<Segment>(outline);
    }
    Proximity proximity(const Shape& shape, Point point) const override;
    bool isSame(const Shape& a, const Shape& b, Size frame) const override;
    double sizeOf(const Shape& shape, const Scale& scale) const override;
    Shape mapped(const Shape& shape, const Homography& map) const override;

    std::unique_ptr<Finder> makeFinder(EdgeFinder& edges) const override;
    std::unique_ptr<MotionModel> motionModel(const Params& params, Size frame) const override;
    const VoteSpace* voteSpace() const override { return nullptr; }
    const KindTuning& tuning() const override;
};

} // namespace houghscope
