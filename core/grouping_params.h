#pragma once

#include "core/geometry.h"
#include "core/region.h"

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// One shape that stands for a class. A class may have several.
struct ClassExample {
    std::string name;
    std::optional<double> value; ///< What each shape of the class adds to the total.
    double size = 1;             ///< The diameter of a disc of its area.
    bool isInPixels = true;      ///< Otherwise in the scale's unit.
    std::uint32_t colour = 0;    ///< As 0xRRGGBB.

    bool operator==(const ClassExample&) const = default;
};

struct ClassParams {
    bool isAuto = false;
    std::vector<ClassExample> examples;

    bool isOn() const { return isAuto || !examples.empty(); }
    bool operator==(const ClassParams&) const = default;
};

/// A plate's wells, which lie as far apart down as across.
struct Wells {
    int rows = 1;
    int columns = 2;
    Point first; ///< The centre of A1.
    Point last;  ///< That of the opposite corner.

    /// Row by row, and named A1, A2 and so on.
    std::vector<Region> regions() const;
    bool operator==(const Wells&) const = default;
};

/// The origin of real coordinates and the direction of x, in the corrected picture. Their y runs up.
struct Axes {
    Point origin;
    double angleDeg = 0;

    bool operator==(const Axes&) const = default;
};

/// What is made of the lines.
enum class Derivation : std::uint8_t { Crossings, Quadrilaterals, VanishingPoints, Tilt };
using Derivations = std::bitset<4>;

/// #rrggbb
std::string formatColour(std::uint32_t colour);

/// Throws ParamError for a name that the text of a parameter cannot hold.
std::string checkedName(std::string_view name);

} // namespace houghscope
