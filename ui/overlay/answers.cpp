#include "core/param_table.h"
#include "core/text.h"
#include "ui/overlay/overlay.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/overlay/to_qt.h"

#include <QStringList>

#include <algorithm>

namespace houghscope {
namespace {

constexpr QColor answerColor(0x5c, 0xff, 0xb8);

QString totalText(const Counts& counts)
{
    const std::optional<double> total = counts.total();
    return total ? toQt(formatDigits(*total, 10)) : "";
}

void addCounts(Overlay& overlay, const Analysis& analysis)
{
    QStringList parts;
    if (analysis.counts.total())
        parts << "Total value " + totalText(analysis.counts);
    for (const ClassCount& one : analysis.counts.classes) {
        if (one.count > 0)
            parts << QString("%1 × ").arg(one.count) + toQt(one.name);
    }
    if (const std::vector<LineCrossing>& crossings = analysis.derived.crossings; !crossings.empty()) {
        const auto inGrid = std::ranges::count_if(crossings, [](const LineCrossing& one) { return one.row > 0; });
        const auto others = std::ssize(crossings) - inGrid;
        if (inGrid > 0)
            parts << QString("%1 crossings in a grid").arg(inGrid);
        if (others > 0)
            parts << QString(inGrid > 0 ? "%1 outside it" : "Crossings: %1").arg(others);
    }
    overlay.summary = parts.join("  ·  ");

    const Params& params = analysis.result.params;
    std::vector<Region> regions = params.wells ? params.wells->regions() : std::vector<Region>();
    for (const Region& well : regions)
        overlay.strokes.push_back({regionPath(well), Qt::white, true});
    regions.insert(regions.end(), params.regions.included.begin(), params.regions.included.end());
    for (const Region& region : regions) {
        const auto counts = std::ranges::find(analysis.regionCounts, region.name, &Counts::name);
        const QRectF box = regionPath(region).boundingRect();
        if (counts != analysis.regionCounts.end())
            overlay.points.push_back({{box.center().x(), box.top()},
                                      toQt(region.name) + QString(": %1").arg(counts->count) +
                                          (counts->total() ? " = " + totalText(*counts) : ""),
                                      Qt::white});
    }
}

void addAxes(Overlay& overlay, const Axes& axes)
{
    const Point right = std::min(overlay.frame.width, overlay.frame.height) / 6.0 * unitVector(axes.angleDeg);
    QPainterPath path(toQt(axes.origin + right));
    path.lineTo(toQt(axes.origin));
    path.lineTo(toQt(axes.origin - perpendicular(right)));
    overlay.strokes.push_back({path, answerColor});
    overlay.points.push_back({axes.origin + right, "x", answerColor});
    overlay.points.push_back({axes.origin - perpendicular(right), "y", answerColor});
}

/// A point outside the picture is named where the way to it leaves.
void addVanishingPoint(Overlay& overlay, const VanishingPoint& point, std::size_t index)
{
    constexpr std::size_t maxRays = 24;
    constexpr double inset = 0.96;
    const Point half{(overlay.frame.width - 1) / 2.0, (overlay.frame.height - 1) / 2.0};
    const auto towards = [&](Point from) { return Point{point.x, point.y} - point.w * from; };
    const QColor color = classColor({}, index + 1);
    QPainterPath family;
    QPainterPath rays;
    for (std::size_t i = 0; i < point.family.size(); ++i) {
        family.addPath(curvePath(point.family[i]));
        const Point from = middleOf(point.family[i]);
        if (i < maxRays)
            rays.addPath(curvePath(
                Segment{from, from + std::min(1 / point.w, 2 * length(half) / length(towards(from))) * towards(from)}));
    }
    overlay.strokes.push_back({rays, color, true});
    overlay.strokes.push_back({family, color});

    const Point way = towards(half);
    const double toBorder = std::min(half.x / std::abs(way.x), half.y / std::abs(way.y));
    const bool isInside = point.w * toBorder >= 1;
    const QString across = way.x > 0 ? "→ " : "← ";
    const QString down = way.y > 0 ? "↓ " : "↑ ";
    const QString arrow = std::abs(way.x) * half.y > std::abs(way.y) * half.x ? across : down;
    const bool isFar = 100 * point.w * toBorder < 1;
    const QString place =
        isFar ? "parallel" : QString("%1, %2").arg(qRound(point.x / point.w)).arg(qRound(point.y / point.w));
    overlay.points.push_back(
        {half + (isInside ? 1 / point.w : inset * toBorder) * way, (isInside ? "" : arrow) + place, color});
}

} // namespace

void addAnswers(Overlay& overlay, const Analysis& analysis)
{
    addCounts(overlay, analysis);
    if (const std::optional<Axes>& axes = analysis.result.params.axes)
        addAxes(overlay, *axes);

    const Derived& derived = analysis.derived;
    for (const LineCrossing& crossing : derived.crossings) {
        const bool isNamed = crossing.row == 1 || crossing.column == 1;
        overlay.points.push_back({crossing.place,
                                  isNamed ? QString("%1, %2").arg(crossing.row).arg(crossing.column) : "",
                                  crossing.row > 0 ? answerColor : Qt::white});
    }
    for (const Quadrilateral& found : derived.quadrilaterals) {
        QPainterPath path(toQt(found.corners.back()));
        for (const Point corner : found.corners)
            path.lineTo(toQt(corner));
        overlay.strokes.push_back({path, &found == derived.quadrilaterals.data() ? answerColor : Qt::white});
    }
    // A built scene has three; the table lists any others.
    for (std::size_t i = 0; i < std::min<std::size_t>(derived.vanishingPoints.size(), 3); ++i)
        addVanishingPoint(overlay, derived.vanishingPoints[i], i);
    if (derived.tiltDeg) {
        const Point middle{(overlay.frame.width - 1) / 2.0, (overlay.frame.height - 1) / 2.0};
        if (const std::optional<Segment> row = clipToFrame(middle, unitVector(*derived.tiltDeg), overlay.frame))
            overlay.strokes.push_back({curvePath(*row), answerColor});
        overlay.points.push_back({middle, "tilt " + toQt(rounded(*derived.tiltDeg, 2)) + "°", answerColor});
    }
}

} // namespace houghscope
