#pragma once

#include "core/geometry.h"
#include "tests/core/shapes/seeded.h"

namespace houghscope::test {

inline constexpr double dark = 40;
inline constexpr double bright = 200;

inline std::vector<Circle> circlesIn(const Scene& scene, const std::string& flags = "")
{
    return detect(scene.picture(), "--find circles " + flags).shapes<Circle>();
}

inline Circle addDisc(Scene& scene, Point centre, double radius, double gray)
{
    scene.disc(centre, radius, gray);
    return {centre, radius};
}

/// One near the middle of each square of `pitch` pixels.
inline std::vector<Circle> addDiscs(Scene& scene, int pitch, double smallest, double largest, double gray)
{
    std::vector<Circle> discs;
    for (int y = pitch / 2; y < scene.size().height; y += pitch) {
        for (int x = pitch / 2; x < scene.size().width; x += pitch) {
            const Point centre = scene.near({1.0 * x, 1.0 * y}, 1);
            discs.push_back(addDisc(scene, centre, scene.random(smallest, largest), gray));
        }
    }
    return discs;
}

/// Eleven thin rules each way, slightly turned. Returns their crossings.
inline std::vector<Point> addGrid(Scene& scene, double pitch)
{
    const Point middle{scene.size().width / 2.0, scene.size().height / 2.0};
    const Point across = pitch * unitVector(scene.random(-3, 3));
    const auto crossing = [&](int i, int j) { return middle + i * across + j * perpendicular(across); };
    std::vector<Point> crossings;
    for (int i = -5; i <= 5; ++i) {
        scene.stroke(crossing(i, -5), crossing(i, 5), 1, 70);
        scene.stroke(crossing(-5, i), crossing(5, i), 1, 70);
        for (int j = -5; j <= 5; ++j)
            crossings.push_back(crossing(i, j));
    }
    return crossings;
}

inline Point randomDirection(Scene& scene)
{
    const double angle = toRadians(scene.random(0, 360));
    return {std::cos(angle), std::sin(angle)};
}

} // namespace houghscope::test
