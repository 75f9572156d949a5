#include "core/shapes/line/stroke_sides.h"

#include "core/shapes/strokes.h"

#include <optional>

namespace houghscope {
namespace {

// The sine of the largest angle between the sides of a stroke.
constexpr double parallel = 0.03;

/// Where two lines run beside each other, on average; nothing unless that is along most of the first.
std::optional<Point> meetingPoint(const FittedLine& line, const FittedLine& other)
{
    double shared = 0;
    Point sum;
    line.forEachSection([&](Point middle, double support) {
        const double both = std::min<double>(support, other.sections[other.sectionAt(middle)]);
        shared += both;
        sum = sum + both * middle;
    });
    return shared < sharedSupport * line.support ? std::nullopt : std::optional(1 / shared * sum);
}

} // namespace

StrokeSides::StrokeSides(std::vector<FittedLine> sides)
    : m_sides(std::move(sides))
{
    for (std::size_t i = 0; i < m_sides.size(); ++i) {
        const int sector = sectorOf(-1 * m_sides[i].normal);
        for (int near = sector - 1; near <= sector + 1; ++near)
            m_facing.at((near + sectors) % sectors).push_back(i);
    }
}

int StrokeSides::sectorOf(Point normal)
{
    // Runs from 0 to 4 round the circle, and never faster than the angle in radians.
    const double share = normal.x / (std::abs(normal.x) + std::abs(normal.y));
    return static_cast<int>((normal.y >= 0 ? 1 - share : 3 + share) / 4 * sectors) % sectors;
}

void StrokeSides::centre(FittedLine& line, double width) const
{
    const Point middle = line.middle();
    const FittedLine* partner = nullptr;
    double nearest = width + strokeSpread;
    Point meeting;
    for (const std::size_t index : m_facing.at(sectorOf(line.normal))) {
        const FittedLine& side = m_sides[index];
        if (side.support < sharedSupport * line.support)
            break;
        if (std::abs(side.distanceTo(middle)) > nearest + 1 || std::abs(cross(side.normal, line.normal)) > parallel)
            continue;
        // Of fits to the same edge, the strongest is kept.
        const auto point = meetingPoint(line, side);
        if (point && std::abs(side.distanceTo(*point)) < nearest - (partner != nullptr ? 1 : 0)) {
            meeting = *point;
            nearest = std::abs(side.distanceTo(meeting));
            partner = &side;
        }
    }
    if (partner != nullptr)
        line.moveTo(meeting - partner->distanceTo(meeting) / 2 * partner->normal,
                    normalized(line.support * line.normal - partner->support * partner->normal));
}

} // namespace houghscope
