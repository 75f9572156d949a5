#pragma once

#include "core/inspection.h"
#include "tests/support/scene.h"

#include <map>

namespace houghscope::test {

/// A stamped bracket, in millimetres, small enough to draw by the thousand.
struct Bracket {
    /// Holes A, B and C and the bore, in that order.
    std::vector<Circle> holes{{{9, 8}, 4}, {{36, 7}, 3}, {{35, 20}, 2.5}, {{20, 18}, 5}};
    Point size{44, 28};
    /// Discs of metal that are missing, and then discs that should not be there.
    std::vector<Circle> chips;
    std::vector<Circle> burrs;
    double ovality = 0; ///< By how much the longest diameter of A is above its mean.
    double bow = 0;     ///< By how much the middle of the bottom edge stands out.

    /// Negative inside it.
    double distanceTo(Point point) const;
    /// The true value of each check of bracketPlan, unless it is chipped or burred.
    std::map<std::string, double> truth() const;
};

/// Light and a camera, at five pixels a millimetre. Light is a share of white.
struct Shot {
    enum class Curve : std::uint8_t { Power, Srgb, Rec709 };

    Size size{288, 288};
    double partLight = 0.7;
    double groundLight = 0.04;
    /// The part's shadow dims the ground by this share. It is cast this many pixels aside.
    double shadowDepth = 0;
    Point shadowOffset;
    double penumbra = 1;
    /// A soft shadow over half of the scene dims it by this share.
    double shadeDepth = 0;
    double shadeAngleDeg = 0;
    double chamfer = 0; ///< In pixels: a band round each hole, half as bright as the part.

    double blur = 0.8;
    bool isDefocused = false; ///< The blur is then a disc's, with that standard deviation.
    double halo = 0;          ///< The share of the light that the lens spreads three times as far.
    Curve curve = Curve::Power;
    double gamma = 1;
    double noise = 1; ///< In levels of 8 bits.

    /// From 0 to 1, without rounding. A pose is that of a bracket's middle, from the picture's middle.
    cv::Mat1d levels(const std::vector<std::pair<Bracket, PartPose>>& parts, std::uint64_t seed = 1) const;
    /// The same in 8 bits.
    cv::Mat picture(const std::vector<std::pair<Bracket, PartPose>>& parts, std::uint64_t seed = 1) const;
};

/// The bore is there only to locate the part.
inline constexpr std::string_view bracketPlan = R"({
  "version": 2,
  "parameters": {"pixel-size": 0.2},
  "features": {
    "A": {"circle": [9, 8, 4]}, "B": {"circle": [36, 7, 3]}, "C": {"circle": [35, 20, 2.5]},
    "bore": {"circle": [20, 18, 5]}, "top": {"segment": [0, 0, 44, 0]}, "bottom": {"segment": [0, 28, 44, 28]}
  },
  "checks": [
    {"name": "A", "diameter": "A", "nominal": 8, "tolerance": 0.15},
    {"name": "B", "diameter": "B", "nominal": 6, "tolerance": 0.15},
    {"name": "pitch", "distance": ["A", "C"], "nominal": 28.636, "tolerance": 0.15},
    {"name": "width", "distance": ["top", "bottom"], "nominal": 28, "tolerance": 0.15}
  ]
})";

} // namespace houghscope::test
