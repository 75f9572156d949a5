#include "core/shapes/line/kind.h"

#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "core/shapes/line/finder.h"
#include "kernels/common/tolerances.h"

namespace houghscope {

const Kind& kindOf(const Line& /*line*/)
{
    static const LineKind kind;
    return kind;
}

LineKind::LineKind()
    : Kind({
          .name = "line",
          .plural = "lines",
          .title = "Lines",
          .colour = 0x5cd0ff,
          .geometry = {{"rho", "ρ px", "Distance from the top-left pixel", 1, 3, member<Line, &Line::rho>},
                       {"theta_deg", "θ °", "Angle; 0 is vertical", 2, 4, member<Line, &Line::thetaDeg>}},
          .quality = {{"votes", "Votes", "Edge pixels on the line", 0, 0, member<Line, &Line::votes>}},
          .size = {"", "Angle", ""},
          .maxTurn = CLOSE_TURN,
          .strokeWidth = straightStrokeWidth,
          .isUnbounded = true,
      })
{
}

Shape LineKind::make(std::span<const double> values) const
{
    return Line{values[0], values[1]};
}

std::optional<Curve> LineKind::outline(const Shape& shape, Size frame) const
{
    const auto& line = std::get<Line>(shape);
    return clipToFrame(line.rho * normalOf(line), perpendicular(normalOf(line)), frame);
}

Proximity LineKind::proximity(const Shape& shape, Point point) const
{
    const auto& line = std::get<Line>(shape);
    const Point normal = normalOf(line);
    return {std::abs(dot(point, normal) - line.rho), normal};
}

bool LineKind::isSame(const Shape& a, const Shape& b, Size frame) const
{
    const auto visible = outline(a, frame);
    return visible && distance(b, pointOn(*visible, 0).position) <= sameOutline &&
           distance(b, pointOn(*visible, 1).position) <= sameOutline;
}

double LineKind::sizeOf(const Shape& shape, const Scale& /*scale*/) const
{
    return std::get<Line>(shape).thetaDeg;
}

Shape LineKind::mapped(const Shape& shape, const Homography& map) const
{
    // A line's coefficients go by the inverse transposed, which holds even if it crosses the horizon.
    Line line = std::get<Line>(shape);
    const auto coefficient = [&line, normal = normalOf(line), m = map.inverse().matrix](std::size_t column) {
        return normal.x * m.at(column) + normal.y * m.at(3 + column) - line.rho * m.at(6 + column);
    };
    const Point normal{coefficient(0), coefficient(1)};
    const double offset = -coefficient(2);
    line.thetaDeg = std::fmod(toDegrees(std::atan2(normal.y, normal.x)) + 360, 180);
    line.rho = offset / dot(normal, normalOf(line));
    return line;
}

std::unique_ptr<Finder> LineKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<LineFinder>(edges);
}

} // namespace houghscope
