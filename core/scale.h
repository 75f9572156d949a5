#pragma once

#include "core/geometry.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// Something `length` real units long that measures `pixels` in the picture, around the point `at`.
struct ScaleReference {
    double length = 1;
    double pixels = 1;
    std::optional<Point> at;

    bool operator==(const ScaleReference&) const = default;
};

/// A point of the corrected picture whose real position is known.
struct PlaneMark {
    Point picture;
    Point world;

    bool operator==(const PlaneMark&) const = default;
};

struct ScaleParams {
    std::vector<ScaleReference> references; ///< None leaves everything in pixels.
    std::string unit = "mm";
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<PlaneMark> plane = {}; ///< Four or more, which take the place of the references; or none.
    std::optional<Size> pictureSize =
        std::nullopt; ///< What they were marked on; they are not applied to any other size.
    /// Confines them to the frames of one source. The window sets it as it marks them; presets and plans leave it out.
    std::string markedOn = {}; // NOLINT(readability-redundant-member-init): lets it be left out.

    bool isSet() const { return !references.empty() || !plane.empty(); }
    bool operator==(const ScaleParams&) const = default;
};

/// Reads `SIZE`, `LENGTH/PIXELS` or `LENGTH/PIXELS@X,Y`, joined by `;`. Throws ParamError.
std::vector<ScaleReference> parseScaleReferences(std::string_view text);
std::string formatScaleReferences(const std::vector<ScaleReference>& references);

/// Reads `X,Y=U,V`, joined by `;`. Throws ParamError, also for marks that fix no plane.
std::vector<PlaneMark> parsePlane(std::string_view text);
std::string formatPlane(const std::vector<PlaneMark>& marks);

/// Turns pixels into real units. With three or more placed references it follows a tilted plane; otherwise it is their
/// mean.
class Scale {
public:
    /// With no references a pixel is one unit.
    explicit Scale(const std::vector<ScaleReference>& references);

    double pixelSize(Point at) const;
    double length(Point from, Point to) const;
    double diameter(Point centre, double radius) const { return 2 * radius * pixelSize(centre); }

    bool varies() const { return m_slope != Point{}; }
    /// How far the references disagree: the largest pixel size over the smallest, less one.
    double spread() const { return m_max / m_min - 1; }
    /// The largest relative error with which this scale measures its own references. Three can always be fitted.
    double misfit() const { return m_misfit; }

private:
    // Pixels per unit, which perspective makes nearly linear in position.
    double m_mean = 1;
    double m_min = 1;
    double m_max = 1;
    Point m_centre;
    Point m_slope;
    double m_misfit = 0;
};

} // namespace houghscope
