#include "core/shapes/line/kind.h"
#include "core/shapes/motion_model.h"

#include <algorithm>

namespace houghscope {
namespace {

/// A line's place is its distance from the frame's centre, and its angle as the sweep of a point out along it.
class LineMotion final : public MotionModel {
public:
    explicit LineMotion(Size frame)
        : m_centre{frame.width / 2.0, frame.height / 2.0}
        , m_lever(std::max(1.0, std::hypot(m_centre.x, m_centre.y) / 2))
    {
    }

    /// Half a turn gives the same line.
    Pose pose(const Shape& shape, const Pose& near) const override
    {
        const auto& line = std::get<Line>(shape);
        const double theta = toRadians(line.thetaDeg);
        const double halfTurns = std::round((near.place.y / m_lever - theta) / std::numbers::pi);
        const double sign = std::fmod(halfTurns, 2) == 0 ? 1 : -1;
        return {{sign * (line.rho - centreRho(theta)), (theta + halfTurns * std::numbers::pi) * m_lever}};
    }

    void moveTo(const Pose& pose, Shape& shape) const override
    {
        auto& line = std::get<Line>(shape);
        const double theta = pose.place.y / m_lever;
        const double halfTurns = std::floor(theta / std::numbers::pi);
        line.rho = (std::fmod(halfTurns, 2) == 0 ? 1 : -1) * (pose.place.x + centreRho(theta));
        line.thetaDeg = (theta / std::numbers::pi - halfTurns) * 180;
    }

    double sortKey(const Pose& pose) const override { return std::abs(pose.place.x); }
    double tolerance(const Pose& /*pose*/) const override { return std::max(12.0, m_lever / 10); }
    double radiusTolerance(const Pose& /*pose*/) const override { return 1; }
    bool leavesTrail() const override { return false; }

private:
    double centreRho(double theta) const { return m_centre.x * std::cos(theta) + m_centre.y * std::sin(theta); }

    Point m_centre;
    double m_lever;
};

} // namespace

std::unique_ptr<MotionModel> LineKind::motionModel(const Params& /*params*/, Size frame) const
{
    return std::make_unique<LineMotion>(frame);
}

} // namespace houghscope
