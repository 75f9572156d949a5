#pragma once

#include "core/gauge/outline_fit.h"
#include "core/inspection.h"

#include <algorithm>

namespace houghscope {

/// An edge as it was found, with its flaws, in real units.
struct Form {
    struct Place {
        CurvePoint fitted;
        double deviation = 0; ///< Along the normal, with its noise smoothed.

        Point position() const { return fitted.position + deviation * fitted.normal; }
    };

    std::vector<Place> places;
    double coverage = 0;      ///< The share of the calipers that found it.
    std::optional<Point> gap; ///< The middle of the longest stretch without it.
    double noiseRange = 0;    ///< How far apart noise alone would put the extreme deviations.
};

/// The ends of an open outline may be rounded off or run into another, so what strays there is left out.
Form formOf(const OutlineFit& fit, double blur, double pixelSize);

/// The radii of the largest circle that fits inside the form and of the smallest that holds it. An arc keeps its
/// centre.
Extremes radiusExtremes(const EllipticArc& fitted, const Form& form);

/// The deviations from the fitted outline that bound the narrowest zone which holds the form: between concentric
/// circles, or between parallel lines.
Extremes minimumZone(const Curve& fitted, const Form& form);

/// Of any figure of the form's places.
template <typename Figure>
Extremes extremesOf(const Form& form, const Figure& figure)
{
    const auto [low, high] = std::ranges::minmax(form.places, {}, figure);
    return {figure(low), figure(high), low.position(), high.position()};
}

} // namespace houghscope
