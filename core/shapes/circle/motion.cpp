#include "core/shapes/circle/kind.h"
#include "core/shapes/motion_model.h"

#include <algorithm>

namespace houghscope {
namespace {

class CircleMotion final : public MotionModel {
public:
    explicit CircleMotion(Nested nested)
        : m_nested(nested)
    {
    }

    Pose pose(const Shape& shape, const Pose& /*near*/) const override
    {
        const auto& circle = std::get<Circle>(shape);
        return {circle.centre, circle.radius};
    }

    void moveTo(const Pose& pose, Shape& shape) const override
    {
        auto& circle = std::get<Circle>(shape);
        circle.centre = pose.place;
        circle.radius = pose.radius;
    }

    double sortKey(const Pose& pose) const override { return pose.place.x; }
    double tolerance(const Pose& pose) const override { return std::max(16.0, pose.radius); }

    /// Where only one of a concentric set is reported, it may be now one rim of the object and now another.
    double radiusTolerance(const Pose& pose) const override
    {
        return std::max(1.5, pose.radius * (m_nested == Nested::All ? 0.06 : 0.35));
    }

    bool leavesTrail() const override { return true; }
    bool isWholeObject() const override { return true; }
    bool hidesInnerRims() const override { return m_nested == Nested::Outer; }

private:
    Nested m_nested;
};

} // namespace

std::unique_ptr<MotionModel> CircleKind::motionModel(const Params& params, Size /*frame*/) const
{
    return std::make_unique<CircleMotion>(params.of<Circle>().nested);
}

} // namespace houghscope
