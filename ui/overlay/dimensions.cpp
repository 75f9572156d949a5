#include "ui/overlay/dimensions.h"

#include "ui/overlay/captions.h"
#include "ui/overlay/overlay_painter.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr double arrowLength = 8;
constexpr double arcRadius = 34;

/// What is stroked, and where the label might go, the best place first.
struct Drawn {
    QPainterPath path;
    QList<QPointF> anchors;
};

void addArrow(QPainterPath& path, const QLineF& shaft, double weight)
{
    for (const double turn : {-20, 20}) {
        path.moveTo(shaft.p1());
        path.lineTo(shaft.p1() + QLineF::fromPolar(arrowLength * weight, shaft.angle() + turn).p2());
    }
}

Drawn drawLength(const QLineF& line, double labelWidth, double weight)
{
    Drawn drawn;
    const double arm = 5 * weight;
    if (line.length() < arm) {
        drawn.path.addEllipse(line.center(), arm, arm);
    } else {
        drawn.path.moveTo(line.p1());
        drawn.path.lineTo(line.p2());
        addArrow(drawn.path, line, weight);
        addArrow(drawn.path, {line.p2(), line.p1()}, weight);
    }
    // A label must not hide a short dimension.
    const bool hasRoom =
        std::abs(line.dx()) > labelWidth + 4 * arrowLength * weight || std::abs(line.dy()) > 70 * weight;
    if (hasRoom)
        drawn.anchors = {line.center(), line.pointAt(0.35), line.pointAt(0.65), line.pointAt(0.2), line.pointAt(0.8)};
    const QPointF aside(0, std::abs(line.dy()) * 0.7 + 16 * weight);
    drawn.anchors << line.center() - aside << line.center() + aside;
    return drawn;
}

Drawn drawAngle(QPointF vertex, const QLineF& span, double labelWidth, double weight)
{
    const QLineF first(vertex, span.p1());
    const double sweep = std::remainder(first.angleTo({vertex, span.p2()}), 360);
    const double radius = arcRadius * weight;
    const QRectF box(vertex - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    Drawn drawn;
    drawn.path.addPolygon(QPolygonF({span.p1(), vertex, span.p2()}));
    drawn.path.arcMoveTo(box, first.angle());
    drawn.path.arcTo(box, first.angle(), sweep);
    const QPointF way = QLineF::fromPolar(1, first.angle() + sweep / 2).p2();
    const QPointF clear(way.x() * (radius + labelWidth / 2), way.y() * (radius + 16 * weight));
    drawn.anchors = {vertex + clear, vertex - 24 * weight * way};
    return drawn;
}

QPointF keptInside(QPointF centre, QSizeF size, const QRectF& visible)
{
    const auto inside = [](double at, double half, double low, double high) {
        return std::max(std::min(at, high - half), low + half);
    };
    return {inside(centre.x(), size.width() / 2, visible.left(), visible.right()),
            inside(centre.y(), size.height() / 2, visible.top(), visible.bottom())};
}

} // namespace

QString valueText(Quantity quantity, const Measurement& measurement, const ScaleParams& scale)
{
    // The uncertainty's first digit is the last one shown, up to six in all.
    const double finest = std::max(std::abs(measurement.value), 0.1) * 1e-5;
    const double step = std::max(measurement.uncertainty.value_or(100 * finest), finest);
    const int decimals = std::clamp(-static_cast<int>(std::floor(std::log10(step))), 0, 6);
    QString text;
    if (quantity == Quantity::Diameter || quantity == Quantity::Radius)
        text = quantity == Quantity::Diameter ? "Ø " : "R ";
    text += QString::number(measurement.value, 'f', decimals);
    if (measurement.uncertainty)
        text += " ± " + QString::number(step, 'f', decimals);
    return text + (quantity == Quantity::Angle ? "°" : " " + sizeUnit(scale));
}

QString gradeSign(Grade grade)
{
    if (grade == Grade::Pass)
        return "✓ ";
    return grade == Grade::Fail ? "✗ " : "";
}

QColor gradeColor(Grade grade)
{
    if (grade == Grade::Pass)
        return 0x5cffb8;
    return grade == Grade::Fail ? 0xff7b72 : 0xffffff;
}

QString verdictText(const Inspection& inspection)
{
    if (inspection.part != Presence::Found)
        return inspection.part == Presence::Absent ? "✗ FAIL: the part is absent" : "✗ FAIL: the part is ambiguous";
    const auto failed = std::ranges::count(inspection.checks, false, &CheckResult::passes);
    const std::size_t count = inspection.checks.size();
    const QString checks = QString::number(count) + (count == 1 ? " check" : " checks");
    return inspection.passes ? "✓ PASS: " + checks : QString("✗ FAIL: %1 of ").arg(failed) + checks;
}

std::vector<Dimension> dimensionsOf(const Inspection& inspection, const ScaleParams& scale)
{
    std::vector<Dimension> dimensions;
    for (const FeatureResult& feature : inspection.features) {
        if (feature.isChecked && !feature.isFound)
            dimensions.push_back({{feature.place, feature.place}, {}, toQt(feature.name) + " is missing", Grade::Fail});
    }
    for (const auto& [check, measurement, passes] : inspection.checks) {
        if (measurement)
            dimensions.push_back({measurement->span, measurement->vertex,
                                  toQt(check.name) + "  " + valueText(check.quantity, *measurement, scale),
                                  passes ? Grade::Pass : Grade::Fail});
    }
    return dimensions;
}

void paintDimensions(QPainter& painter, std::span<const Dimension> dimensions, const QTransform& toTarget,
                     const QRectF& visible, double weight, QList<QRectF>& taken)
{
    std::vector<std::pair<const Dimension*, QPointF>> labels;
    const auto textOf = [](const Dimension& one) { return gradeSign(one.grade) + one.label; };
    for (const Dimension& dimension : dimensions) {
        const QLineF span(toTarget.map(toQt(dimension.span.from)), toTarget.map(toQt(dimension.span.to)));
        QRectF plate = labelPlate(painter, {}, textOf(dimension), weight);
        Drawn drawn = dimension.vertex ? drawAngle(toTarget.map(toQt(*dimension.vertex)), span, plate.width(), weight)
                                       : drawLength(span, plate.width(), weight);
        strokeWithRim(painter, drawn.path, gradeColor(dimension.grade), 1.2 * weight);
        if (!visible.intersects(drawn.path.boundingRect().adjusted(-1, -1, 1, 1)))
            continue;
        for (const double rows : {-1, 1, -2, 2, 0})
            drawn.anchors << drawn.anchors.front() + QPointF(0, rows * (plate.height() + 1));
        for (const QPointF anchor : std::as_const(drawn.anchors)) {
            plate.moveCenter(keptInside(anchor, plate.size(), visible));
            if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(plate); }))
                break;
        }
        taken << plate;
        labels.emplace_back(&dimension, plate.center());
    }
    for (const auto& [dimension, centre] : labels)
        paintLabel(painter, centre, textOf(*dimension), gradeColor(dimension->grade), weight);
}

} // namespace houghscope
