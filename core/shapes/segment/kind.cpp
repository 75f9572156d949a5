#include "core/shapes/segment/kind.h"

#include "core/evidence/strokes.h"
#include "core/shapes/motion_model.h"
#include "kernels/common/tolerances.h"
#include "kernels/segment/shared.h"

#include <algorithm>

namespace houghscope {

const Kind& kindOf(const Segment& /*segment*/)
{
    static const SegmentKind kind;
    return kind;
}

SegmentKind::SegmentKind()
    : Kind({
          .name = "segment",
          .plural = "segments",
          .title = "Segments",
          .colour = 0xfff97a,
          .geometry = {{"x1", "x₁", "First end", 1, 3, member<Segment, &Segment::from, &Point::x>},
                       {"y1", "y₁", "First end", 1, 3, member<Segment, &Segment::from, &Point::y>},
                       {"x2", "x₂", "Second end", 1, 3, member<Segment, &Segment::to, &Point::x>},
                       {"y2", "y₂", "Second end", 1, 3, member<Segment, &Segment::to, &Point::y>}},
          .quality = {},
          .size = {"length", "Length", ""},
          .maxTurn = MAX_TURN,
          .strokeWidth = straightStrokeWidth,
      })
{
}

Shape SegmentKind::make(std::span<const double> values) const
{
    return Segment{{values[0], values[1]}, {values[2], values[3]}};
}

std::optional<Curve> SegmentKind::outline(const Shape& shape, Size /*frame*/) const
{
    return std::get<Segment>(shape);
}

Proximity SegmentKind::proximity(const Shape& shape, Point point) const
{
    const auto& segment = std::get<Segment>(shape);
    return {length(point - nearestOn(segment, point)), perpendicular(normalized(segment.to - segment.from))};
}

bool SegmentKind::isSame(const Shape& a, const Shape& b, Size /*frame*/) const
{
    const auto strayOfEnds = [](const Shape& ends, const Shape& other) {
        return std::max(distance(other, std::get<Segment>(ends).from), distance(other, std::get<Segment>(ends).to));
    };
    // It may have grown a little.
    return strayOfEnds(a, b) <= sameOutline && strayOfEnds(b, a) <= 4 * sameOutline;
}

double SegmentKind::sizeOf(const Shape& shape, const Scale& scale) const
{
    const auto& segment = std::get<Segment>(shape);
    return scale.length(segment.from, segment.to);
}

Shape SegmentKind::mapped(const Shape& shape, const Homography& map) const
{
    const auto& segment = std::get<Segment>(shape);
    return Segment{map(segment.from), map(segment.to)};
}

std::unique_ptr<MotionModel> SegmentKind::motionModel(const Params& /*params*/, Size /*frame*/) const
{
    return nullptr;
}

} // namespace houghscope
