#pragma once

#include "core/geometry.h"
#include "core/stage_view.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace houghscope {

struct LineCrossing {
    Point place;
    double angleDeg = 0;        ///< Between the lines, from 0 to 90.
    std::array<int, 2> lines{}; ///< Their numbers.
    int row = 0;                ///< From 1 at the top left; 0 outside a grid.
    int column = 0;
};

struct Quadrilateral {
    std::array<Point, 4> corners; ///< Clockwise on the screen, from the top left.
    double score = 0;             ///< The share of its sides that segments run along.
};

/// Where parallel lines of the scene meet: (x / w, y / w), or in the direction (x, y) if w is 0. The three numbers make
/// a unit vector.
struct VanishingPoint {
    double x = 0;
    double y = 0;
    double w = 0;
    double significance = 0;
    std::vector<Segment> family;
};

/// What the parameter `derive` asks for. Lists of shapes are surest first.
struct Derived {
    std::vector<LineCrossing> crossings;
    std::vector<Quadrilateral> quadrilaterals;
    std::vector<VanishingPoint> vanishingPoints;
    std::optional<double> tiltDeg;
};

struct NumberedLine {
    Segment extent;
    int number = 0;
};

/// Of lines that reach each other; those of a grid come first, row by row. Segments carry a line on
/// where it bends.
std::vector<LineCrossing> crossingsAmong(std::span<const NumberedLine> lines, std::span<const Segment> segments,
                                         Size frame);
std::vector<Quadrilateral> quadrilateralsAmong(std::span<const Segment> segments);
std::vector<VanishingPoint> vanishingPointsOf(std::span<const Segment> segments, Size frame);

/// How far the picture's rows and columns are turned, from -45 to 45 degrees. Nothing if it has no edges.
std::optional<double> tiltOf(std::span<const EdgePoint> edges, Size frame);

/// Of the rectangle that the quadrilateral is a view of, width over height, for a camera that looks at the middle of
/// the frame.
double aspectRatioOf(const Quadrilateral& view, Size frame);

} // namespace houghscope
