#pragma once

#include "core/analyzer.h"
#include "core/curve.h"
#include "core/gauge/form.h"
#include "core/gauge/optics.h"

namespace houghscope {

/// An outline in real units, and how well it is known.
struct Gauged {
    Curve outline; ///< A point is an arc of no size.
    /// As in OutlineFit. Empty if the errors are unknown, as when the calipers found no edge.
    std::vector<Curve> variations;
    // NOLINTBEGIN(readability-redundant-member-init): lets them be left out.
    std::vector<Curve> doubts = {}; ///< The same for what the light leaves in doubt, which other outlines may share.
    Form form = {};
    // NOLINTEND(readability-redundant-member-init)
    EdgePolarity polarity = EdgePolarity::Any;
    double blur = 0;     ///< In pixels.
    double contrast = 0; ///< Between the levels on its two sides.
};

/// Measures outlines in a result's frame, in real units or else in pixels. It reads the frame's own pixels through
/// the lens and the plane, so that no resampling and no threshold comes between.
class Gauge {
public:
    /// `result` must outlive it.
    explicit Gauge(const Result& result);

    /// Learns the camera's blur from these outlines, and its gamma unless that is a parameter.
    void calibrateLight(std::span<const Curve> outlines);
    void setOptics(const Optics& optics);
    const Optics& optics() const { return m_optics; }

    /// As it was detected. A line has the ends of its support.
    std::optional<Curve> outlineOf(const Detection& detection) const;
    /// Lays calipers across the outline, and fits it again to the edges that they find.
    Gauged measure(const Curve& outline) const;
    /// The same with a few calipers, which is quick, and says nothing of form or doubts.
    std::optional<OutlineFit> survey(const Curve& outline, int maxCalipers) const;
    std::vector<EdgeProfile> profilesAlong(const Curve& outline, int maxCalipers) const;
    /// As measure(), for a straight edge, which then ends where the edges square to it cross it. Without one at each
    /// end, it stays as it was detected.
    Gauged measureToCorners(const Segment& edge) const;
    /// A point of the picture that someone has pointed at.
    Gauged pointAt(Point picture) const;

    /// Of a closed outline's inside, the share that looks like its outside.
    double obstructedShare(const Gauged& gauged) const;
    /// Of an outline, the share that lies in view.
    double visibleShare(const Curve& outline) const;
    /// At a point of the picture; nothing beyond the frame or the regions.
    std::optional<double> levelAt(Point picture) const;

    const Homography& toReal() const { return m_toReal; }
    Point toPicture(Point real) const { return m_toPicture(real); }
    /// In real units, around the middle of the calibration.
    double pixelSize() const { return m_pixelSize; }
    /// What lengths around a point of the picture must be multiplied by. It is 1 unless `pixel-size` varies.
    double correctionAt(Point picture) const;

private:
    struct Trace;

    /// Reads calipers along the outline, expecting an edge with this blur.
    Trace traced(const Curve& outline, int maxCalipers, double blur) const;
    /// The same again and again, until the blur is that of the edge.
    Trace focused(const Curve& outline, int maxCalipers) const;
    /// For a line that came without its ends: its longest run with an edge.
    Segment supportedPart(const Segment& line) const;
    /// The edge that turns off square from `edge` near its end `to`.
    std::optional<Gauged> sideAt(const Segment& edge) const;
    bool inFrame(Point point) const;
    Point toFrame(Point real) const;

    const Result& m_result;
    Scale m_scale;
    Homography m_toReal;
    Homography m_toPicture;
    double m_pixelSize = 1;
    LightPicture m_picture;
    Optics m_optics;
};

} // namespace houghscope
