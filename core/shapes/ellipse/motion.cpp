#include "core/shapes/ellipse/kind.h"
#include "core/shapes/motion_model.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Its radius is the longer semi-axis, which tilting a disc does not change.
class EllipseMotion final : public MotionModel {
public:
    Pose pose(const Shape& shape, const Pose& /*near*/) const override
    {
        const auto& ellipse = std::get<Ellipse>(shape);
        return {ellipse.centre, ellipse.a};
    }

    void moveTo(const Pose& pose, Shape& shape) const override
    {
        auto& ellipse = std::get<Ellipse>(shape);
        ellipse.centre = pose.place;
        ellipse.a = pose.radius;
        ellipse.b = std::min(ellipse.b, ellipse.a);
    }

    double sortKey(const Pose& pose) const override { return pose.place.x; }
    double tolerance(const Pose& pose) const override { return std::max(16.0, pose.radius); }
    double radiusTolerance(const Pose& pose) const override { return std::max(1.5, 0.06 * pose.radius); }
    bool leavesTrail() const override { return true; }
    bool isWholeObject() const override { return true; }
};

} // namespace

std::unique_ptr<MotionModel> EllipseKind::motionModel(const Params& /*params*/, Size /*frame*/) const
{
    return std::make_unique<EllipseMotion>();
}

} // namespace houghscope
