#pragma once

#include "ui/canvas/pane.h"

class QPainter;

namespace houghscope {

/// A polygon has three or more points; the others have two: opposite corners or the ends.
enum class Figure : std::uint8_t { Rectangle, Ellipse, Polygon, Line };

/// Presets and copied commands should not carry a mouse's meaningless decimals.
Point toTenths(Point point);

/// A figure that is being drawn, point by point.
class Sketch {
public:
    Sketch(Figure figure)
        : m_figure(figure)
    {
    }
    /// A shape of the kind, through the points of its Drawing.
    Sketch(const Kind& kind)
        : m_kind(&kind)
    {
    }

    /// Returns the points if this one completes the figure, and then starts afresh. Points within `tolerance` count
    /// as one, and a polygon is closed by giving its first or last corner again.
    std::optional<std::vector<Point>> add(Point point, double tolerance);

    bool isStarted() const { return !m_points.empty(); }
    /// Whether it has a first point alone, which a new drag should replace.
    bool awaitsSecondPoint() const { return m_points.size() == 1 && m_figure != Figure::Polygon; }
    void clear() { m_points.clear(); }
    void paint(QPainter& painter, const Pane& pane, std::optional<Point> cursor) const;

private:
    std::size_t pointCount() const;

    Figure m_figure = Figure::Line;
    const Kind* m_kind = nullptr;
    std::vector<Point> m_points;
};

} // namespace houghscope
