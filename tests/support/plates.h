#pragma once

#include "core/inspection.h"
#include "tests/support/scene.h"

namespace houghscope::test {

/// A drilled plate, in millimetres.
struct Plate {
    std::vector<Circle> holes;
    double leanDeg = 0; ///< By which its left side is out of square.
    Point size{100, 60};

    /// Holes A to D and the bore, in that order.
    static Plate nominal();
};

/// A camera with a barrel lens that looks askew at a table, at about five pixels a millimetre.
class Bench {
public:
    static constexpr Size size{960, 720};

    /// The seed chooses the perspective. Without distortion there is no lens.
    explicit Bench(std::uint64_t seed, double k1 = -0.25);

    /// Where a point of the table is in the corrected picture, and where the camera sees it.
    Point corrected(Point table) const;
    Point seen(Point table) const;
    /// `--lens` and `--plane`.
    std::string flags() const;

    /// Blurred, without noise. Each pose is that of a plate's middle.
    Scene draw(const Plate& plate, const std::vector<PartPose>& poses) const;
    /// Squares of 14 mm, all over the table.
    Scene drawChessboard() const;

private:
    Point onTable(Point pixel) const;

    double m_k1;
    cv::Matx33d m_toPicture;
    cv::Matx33d m_toTable;
};

Point onTable(const Plate& plate, const PartPose& pose, Point onPlate);

/// The scene with noise of its own.
Frame noisyFrame(const Scene& scene, double sigma, std::uint64_t seed);

/// For the nominal plate: every quantity, with limits 0.15 either side. Its parameters are the defaults.
inline constexpr std::string_view platePlan = R"({
  "version": 1,
  "features": {
    "A": {"circle": [12, 12, 5]}, "B": {"circle": [88, 12, 5]}, "C": {"circle": [88, 48, 5]},
    "D": {"circle": [12, 48, 3]}, "bore": {"circle": [42, 28, 11]},
    "top": {"segment": [0, 0, 100, 0]}, "left": {"segment": [0, 0, 0, 60]}, "bottom": {"line": [0, 60, 100, 60]}
  },
  "checks": [
    {"name": "A", "diameter": "A", "min": 9.85, "max": 10.15},
    {"name": "C", "diameter": "C", "min": 9.85, "max": 10.15},
    {"name": "D", "diameter": "D", "min": 5.85, "max": 6.15},
    {"name": "bore", "radius": "bore", "min": 10.85, "max": 11.15},
    {"name": "A to B", "distance": ["A", "B"], "min": 75.85, "max": 76.15},
    {"name": "bore to top", "distance": ["bore", "top"], "min": 27.85, "max": 28.15},
    {"name": "width", "distance": ["top", "bottom"], "min": 59.85, "max": 60.15},
    {"name": "web", "gap": ["B", "top"], "min": 6.85, "max": 7.15},
    {"name": "corner", "angle": ["top", "left"], "min": 89.85, "max": 90.15}
  ]
})";

} // namespace houghscope::test
