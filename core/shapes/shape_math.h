#pragma once

#include "core/geometry/angles.h"
#include "core/geometry/point_math.h"
#include "core/result.h"

namespace houghscope {

inline double lengthOf(const Segment& segment)
{
    return length(segment.to - segment.from);
}

/// As Line::thetaDeg.
inline double thetaOf(const Segment& segment)
{
    const Point along = segment.to - segment.from;
    return std::fmod(toDegrees(std::atan2(along.y, along.x)) + 270, 180);
}

inline Point normalOf(const Line& line)
{
    return {std::cos(toRadians(line.thetaDeg)), std::sin(toRadians(line.thetaDeg))};
}

/// How far the point lies from the line, along its normal.
inline double offsetFrom(const Line& line, Point point)
{
    return dot(point, normalOf(line)) - line.rho;
}

} // namespace houghscope
