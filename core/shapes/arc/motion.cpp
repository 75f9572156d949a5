#include "core/shapes/arc/kind.h"
#include "core/shapes/motion_model.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Its place is its middle, since the centre of a flat arc is ill defined.
class ArcMotion final : public MotionModel {
public:
    Pose pose(const Shape& shape, const Pose& /*near*/) const override
    {
        const auto& arc = std::get<Arc>(shape);
        // The middle of a whole turn could be anywhere.
        return {arc.sweepDeg < wholeDeg ? pointOnArc(arc, 0.5) : arc.centre, arc.radius};
    }

    void moveTo(const Pose& to, Shape& shape) const override
    {
        auto& arc = std::get<Arc>(shape);
        arc.radius = to.radius;
        arc.centre = arc.centre + (to.place - pose(shape, {}).place);
    }

    double sortKey(const Pose& pose) const override { return pose.place.x; }
    double tolerance(const Pose& pose) const override { return std::clamp(pose.radius, 16.0, 64.0); }
    double radiusTolerance(const Pose& pose) const override { return std::max(1.5, 0.15 * pose.radius); }
    bool leavesTrail() const override { return true; }

private:
    static constexpr double wholeDeg = 350;
};

} // namespace

std::unique_ptr<MotionModel> ArcKind::motionModel(const Params& /*params*/, Size /*frame*/) const
{
    return std::make_unique<ArcMotion>();
}

} // namespace houghscope
