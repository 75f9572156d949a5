#pragma once

#include "core/analyzer.h"
#include "core/geometry/homography.h"

namespace houghscope {

/// An outline in real units, and how well it is known.
struct Gauged {
    /// A share of a standard deviation so small that any measurement is linear over it.
    static constexpr double errorStep = 1e-3;

    Curve outline; ///< A point is an arc of no size.
    /// The outline with each of its independent errors added in turn, at errorStep. Empty if they are unknown.
    std::vector<Curve> variations;
};

/// Measures outlines in a result's frame, in real units or else in pixels. It reads the frame's own pixels through
/// the lens and the plane, so that no resampling and no threshold comes between.
class Gauge {
public:
    /// `result` must outlive it.
    explicit Gauge(const Result& result);

    /// As it was detected. A line has the ends of its support.
    std::optional<Curve> outlineOf(const Detection& detection) const;
    /// Lays calipers across the outline, and fits it again to the edges that they find.
    Gauged measure(const Curve& outline) const;
    /// The same for a straight edge, which then ends where the edges square to it cross it. Without one at each end,
    /// it stays as it was detected.
    Gauged measureToCorners(const Segment& edge) const;
    /// A point of the picture that someone has pointed at.
    Gauged pointAt(Point picture) const;

    const Homography& toReal() const { return m_toReal; }
    Point toPicture(Point real) const { return m_toPicture(real); }
    /// In real units, around the middle of the calibration.
    double pixelSize() const { return m_pixelSize; }
    /// What lengths around a point of the picture must be multiplied by. It is 1 unless `pixel-size` varies.
    double correctionAt(Point picture) const;

private:
    /// For a line that came without its ends: its longest run with an edge.
    Segment supportedPart(const Segment& line) const;
    /// The edge that turns off square from `edge` near its end `to`.
    std::optional<Gauged> sideAt(const Segment& edge) const;
    Point toFrame(Point real) const;

    const Result& m_result;
    Scale m_scale;
    Homography m_toReal;
    Homography m_toPicture;
    double m_pixelSize = 1;
};

} // namespace houghscope
