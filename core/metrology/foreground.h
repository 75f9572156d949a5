#pragma once

#include "core/gauge/gauge.h"
#include "core/gauge/hull.h"

namespace houghscope {

/// The objects that stand out from a plain ground, on a coarse grid. The ground is what lies along the border of the
/// view. A plan knows only its own features, so this is how a part of any other kind is noticed.
class Foreground {
public:
    /// `contrast` is that of the part's edges in levels, or 0 if there is no part. `gauge` must outlive it.
    Foreground(const Result& result, const Gauge& gauge, double contrast);

    /// In the picture, of those wholly in view that cover this many pixels.
    std::optional<Circle> largestObject(double minArea) const;

    /// The object that most of these real outlines bound. There is none if the part fills the view.
    std::optional<std::size_t> holderOf(std::span<const Curve> outlines) const;
    bool isCutOff(std::size_t object) const { return m_objects.at(object).isCutOff; }
    const Hull& hullOf(std::size_t object) const { return m_objects.at(object).hull; }
    /// In pixels, how coarse a hull is.
    int step() const { return m_step; }
    bool touches(const Curve& outline, std::size_t object) const;
    /// Where in the picture an object lies beside their holder, if it is wholly in view and more than a crumb.
    std::optional<Point> otherObject(std::span<const Curve> outlines) const;

private:
    struct Object {
        Hull hull;
        double area = 0;
        bool isCutOff = false;
    };

    /// A cell holds an object's index, or one of these.
    enum Cell : std::int8_t { OutOfView = -3, Ground = -2, Unlabelled = -1 };

    Point placeOf(int cell) const;
    std::array<int, 4> neighboursOf(int cell) const { return {cell - 1, cell + 1, cell - m_width, cell + m_width}; }
    bool isOnBorder(int cell) const;
    Object flooded(int seed, int label);
    std::vector<std::size_t> objectsAlong(const Curve& outline) const;

    const Gauge* m_gauge;
    int m_step;
    int m_width; ///< With a rim of cells that are out of view.
    int m_height;
    std::vector<int> m_cells;
    std::vector<Object> m_objects;
};

} // namespace houghscope
