#include "core/scale.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

double density(const ScaleReference& reference)
{
    return reference.pixels / reference.length;
}

double parseWithin(std::string_view text, double min, double max)
{
    const double value = parseNumber(text);
    if (value < min || value > max)
        throw ParamError(formatNumber(value) + " is out of range; use " + formatNumber(min) + " to " +
                         formatNumber(max));
    return value;
}

ScaleReference parseReference(std::string_view text)
{
    const auto parts = split(text, '@');
    const auto sizes = split(parts.front(), '/');
    const auto place = split(parts.back(), ',');
    if (parts.size() > 2 || sizes.empty() || sizes.size() > 2 || (parts.size() == 2 && place.size() != 2))
        throw ParamError("'" + std::string(text) + "' is not SIZE, LENGTH/PIXELS or LENGTH/PIXELS@X,Y");

    ScaleReference reference;
    reference.length = parseWithin(sizes[0], 1e-12, 1e12);
    if (sizes.size() == 2)
        reference.pixels = parseWithin(sizes[1], 1e-3, 1e6);
    if (parts.size() == 2)
        reference.at = Point{parseWithin(place[0], -1e6, 1e6), parseWithin(place[1], -1e6, 1e6)};
    return reference;
}

/// The least-squares slope of the density, along those principal axes that the references really span: across a row of
/// them it would be made of their noise.
Point fitSlope(const std::vector<ScaleReference>& references, Point centre, double mean)
{
    double xx = 0;
    double xy = 0;
    double yy = 0;
    Point moment;
    for (const ScaleReference& reference : references) {
        const Point at = reference.at.value_or(centre);
        const Point offset{at.x - centre.x, at.y - centre.y};
        xx += offset.x * offset.x;
        xy += offset.x * offset.y;
        yy += offset.y * offset.y;
        moment.x += offset.x * (density(reference) - mean);
        moment.y += offset.y * (density(reference) - mean);
    }
    const double angle = std::atan2(2 * xy, xx - yy) / 2;
    Point slope;
    for (const Point axis : {Point{std::cos(angle), std::sin(angle)}, Point{-std::sin(angle), std::cos(angle)}}) {
        const double extent = xx * axis.x * axis.x + 2 * xy * axis.x * axis.y + yy * axis.y * axis.y;
        if (extent < std::max(1.0, (xx + yy) / 100))
            continue;
        const double rise = (moment.x * axis.x + moment.y * axis.y) / extent;
        slope = {slope.x + rise * axis.x, slope.y + rise * axis.y};
    }
    return slope;
}

} // namespace

std::vector<ScaleReference> parseScaleReferences(std::string_view text)
{
    std::vector<ScaleReference> references;
    for (const std::string_view part : split(text, ';')) {
        if (!part.empty())
            references.push_back(parseReference(part));
    }
    return references;
}

std::string formatScaleReferences(const std::vector<ScaleReference>& references)
{
    std::vector<std::string> parts;
    for (const ScaleReference& reference : references) {
        std::string& part = parts.emplace_back(formatNumber(reference.length));
        if (reference.pixels != 1)
            part += "/" + formatNumber(reference.pixels);
        if (reference.at)
            part += "@" + formatNumber(reference.at->x) + "," + formatNumber(reference.at->y);
    }
    return joined(parts, ";");
}

Scale::Scale(const std::vector<ScaleReference>& references)
{
    if (references.empty())
        return;
    m_min = m_max = density(references.front());
    m_mean = 0;
    const auto placed = static_cast<double>(std::ranges::count_if(references, [](auto& r) { return bool(r.at); }));
    for (const ScaleReference& reference : references) {
        m_mean += density(reference) / static_cast<double>(references.size());
        m_min = std::min(m_min, density(reference));
        m_max = std::max(m_max, density(reference));
        if (reference.at)
            m_centre = {m_centre.x + reference.at->x / placed, m_centre.y + reference.at->y / placed};
    }
    if (placed >= 3)
        m_slope = fitSlope(references, m_centre, m_mean);
    for (const ScaleReference& reference : references)
        m_misfit = std::max(m_misfit, std::abs(density(reference) * pixelSize(reference.at.value_or(m_centre)) - 1));
}

double Scale::pixelSize(Point at) const
{
    const double plane = m_mean + m_slope.x * (at.x - m_centre.x) + m_slope.y * (at.y - m_centre.y);
    // Far from the references the plane would pass through zero, at the horizon.
    return 1 / std::clamp(plane, m_min / 2, m_max * 2);
}

double Scale::length(Point from, Point to) const
{
    const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const double meanSize = (pixelSize(from) + 4 * pixelSize(middle) + pixelSize(to)) / 6;
    return std::hypot(to.x - from.x, to.y - from.y) * meanSize;
}

} // namespace houghscope
