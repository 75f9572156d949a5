#pragma once

#include "core/geometry.h"
#include "tests/core/shapes/seeded.h"

namespace houghscope::test {

inline constexpr double dark = 40;
inline constexpr double bright = 210;
inline constexpr Size frame{480, 360};
inline constexpr Point middle{240, 180};

inline std::vector<Line> linesIn(const Scene& scene, const std::string& flags = "")
{
    return detect(scene.picture(), "--find lines " + flags).shapes<Line>();
}

inline std::vector<Segment> segmentsIn(const Scene& scene, const std::string& flags = "")
{
    return detect(scene.picture(), "--find segments " + flags).shapes<Segment>();
}

inline Line randomLine(Scene& scene, double from = 0, double to = 180)
{
    const Point point = scene.near(middle, 40);
    return lineThrough(point, scene.random(from, to));
}

inline Segment segmentAlong(Point centre, double thetaDeg, double size)
{
    const Point half = size / 2 * Point{-std::sin(toRadians(thetaDeg)), std::cos(toRadians(thetaDeg))};
    return {centre - half, centre + half};
}

} // namespace houghscope::test
