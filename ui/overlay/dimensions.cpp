#include "ui/overlay/dimensions.h"

#include "core/text.h"
#include "core/verdicts.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/label_room.h"
#include "ui/overlay/labels.h"
#include "ui/overlay/overlay_painter.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>
#include <limits>

namespace houghscope {
namespace {

constexpr double arrowLength = 8;
constexpr double arcRadius = 34;

/// What is stroked, and where the label might go, the best place first.
struct Drawn {
    QPainterPath path;
    QList<QPointF> anchors;
    QPointF handle; ///< Where a leader starts. Not the middle, which for a diameter is where distances end.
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
    drawn.handle = line.pointAt(0.7);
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
    const QPointF aside(0, std::abs(line.dy()) * 0.7 + 16 * weight);
    if (hasRoom)
        drawn.anchors = {line.center(), line.pointAt(0.35), line.pointAt(0.65), line.pointAt(0.2), line.pointAt(0.8)};
    else
        drawn.anchors = {line.center() - aside, line.center() + aside};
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
    drawn.handle = vertex + radius * way;
    return drawn;
}

struct Place {
    QRectF plate;
    std::optional<QPointF> leaderFrom;
};

/// Where the label hides least: at an anchor, or further off at the end of a leader.
Place placeLabel(QRectF plate, const Drawn& drawn, QRgb owner, const LabelRoom& room, double weight)
{
    constexpr int directions = 16;
    constexpr int rings = 10;
    // A leader may be this much longer than the stroke that it saves from being hidden.
    constexpr double hidingCost = 4;
    const auto at = [&](QPointF centre) {
        plate.moveCenter(centre);
        return room.keptInside(plate);
    };
    Place best{at(drawn.anchors.front()), {}};
    double minimum = std::numeric_limits<double>::infinity();
    const auto consider = [&](const Place& place, double leaderLength) {
        if (leaderLength >= minimum || !room.isFree(place.plate))
            return;
        const double cost = leaderLength + hidingCost * room.hiddenLength(place.plate, place.leaderFrom ? 0 : owner);
        if (cost < minimum) {
            minimum = cost;
            best = place;
        }
    };
    for (const QPointF anchor : drawn.anchors)
        consider({at(anchor), {}}, 0);
    for (int ring = 1; ring <= rings; ++ring) {
        const double tolerance = 18 * ring * weight;
        for (int i = 0; i < directions; ++i) {
            const QPointF way = QLineF::fromPolar(1, 360.0 * i / directions).p2();
            const QPointF clear(way.x() * (tolerance + plate.width() / 2), way.y() * (tolerance + plate.height() / 2));
            consider({at(drawn.handle + clear), drawn.handle}, tolerance);
        }
    }
    return best;
}

QPainterPath leaderTo(const QRectF& plate, QPointF from, double weight)
{
    QPainterPath leader;
    leader.addEllipse(from, 1.5 * weight, 1.5 * weight);
    leader.moveTo(from);
    leader.lineTo(std::clamp(from.x(), plate.left(), plate.right()), std::clamp(from.y(), plate.top(), plate.bottom()));
    return leader;
}

/// Such as " > 10.1", or that it is in doubt; nothing for a value well within the limits.
QString failureText(const CheckResult& outcome, double value)
{
    const Check& check = outcome.check;
    if (check.min && value < *check.min)
        return " < " + toQt(formatNumber(*check.min));
    if (check.max && value > *check.max)
        return " > " + toQt(formatNumber(*check.max));
    return outcome.reason == FailReason::InDoubt ? ": " + toQt(reasonOf(outcome)) : QString();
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

Grade gradeOf(const Inspection& inspection)
{
    if (inspection.isWaiting)
        return Grade::None;
    return inspection.passes ? Grade::Pass : Grade::Fail;
}

QString reasonsText(const Inspection& inspection, std::size_t maxReasons)
{
    std::vector<std::string> reasons = reasonsOf(inspection);
    const std::size_t more = reasons.size() - std::min(reasons.size(), maxReasons);
    reasons.resize(reasons.size() - more);
    return toQt(joined(reasons, "; ")) + (more > 0 ? QString("; and %1 more").arg(more) : "");
}

QString verdictText(const Inspection& inspection)
{
    if (inspection.isWaiting)
        return "Waiting for a part";
    const auto failed = std::ranges::count(inspection.checks, false, &CheckResult::passes);
    const std::size_t count = inspection.checks.size();
    const QString checks = QString::number(count) + (count == 1 ? " check" : " checks");
    if (inspection.passes)
        return "✓ PASS: " + (count > 0 ? checks : "like the reference");
    if (failed == 0 && !inspection.changes.empty())
        return "✗ FAIL: the outline differs from the reference";
    const bool isWhole =
        inspection.part == Presence::Found && std::ranges::all_of(inspection.features, &FeatureResult::isFound);
    return "✗ FAIL: " + (isWhole ? QString("%1 of ").arg(failed) + checks : reasonsText(inspection, 1));
}

std::vector<Dimension> dimensionsOf(const Inspection& inspection, const ScaleParams& scale)
{
    std::vector<Dimension> dimensions;
    if (inspection.isWaiting)
        return dimensions;
    const auto mark = [&](Point place, const std::string& text) {
        dimensions.push_back({{place, place}, {}, toQt(text), Grade::Fail});
    };
    if (inspection.otherPart)
        mark(*inspection.otherPart, "a second part");
    for (const FeatureResult& feature : inspection.features) {
        if (!feature.isFound)
            mark(feature.place, feature.name + " " + std::string(reasonOf(feature)));
    }
    for (const CheckResult& outcome : inspection.checks) {
        const std::optional<Measurement>& measured = outcome.measurement;
        if (!measured)
            continue;
        // A flaw is labelled where it is.
        const QString label = toQt(outcome.check.name) + "  " + valueText(outcome.check.quantity, *measured, scale) +
                              (outcome.flaw ? "" : failureText(outcome, measured->value));
        dimensions.push_back({measured->span, measured->vertex, label, outcome.passes ? Grade::Pass : Grade::Fail});
        if (outcome.flaw)
            mark(*outcome.flaw, reasonOf(outcome));
    }
    return dimensions;
}

void paintDimensions(QPainter& painter, std::span<const Dimension> dimensions, const QTransform& toTarget,
                     double weight, LabelRoom& room)
{
    const auto textOf = [](const Dimension& one) { return gradeSign(one.grade) + one.label; };
    std::vector<Drawn> all;
    for (const Dimension& dimension : dimensions) {
        const QLineF span(toTarget.map(toQt(dimension.span.from)), toTarget.map(toQt(dimension.span.to)));
        const double width = labelPlate(painter, {}, textOf(dimension), weight).width();
        all.push_back(dimension.vertex ? drawAngle(toTarget.map(toQt(*dimension.vertex)), span, width, weight)
                                       : drawLength(span, width, weight));
        strokeWithRim(painter, all.back().path, gradeColor(dimension.grade), 1.2 * weight);
        room.addStroke(all.back().path, static_cast<QRgb>(all.size()));
    }

    std::vector<std::pair<const Dimension*, QPointF>> labels;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!room.visible().intersects(all[i].path.boundingRect().adjusted(-1, -1, 1, 1)))
            continue;
        const auto owner = static_cast<QRgb>(i + 1);
        const auto [plate, leaderFrom] =
            placeLabel(labelPlate(painter, {}, textOf(dimensions[i]), weight), all[i], owner, room, weight);
        room.take(plate);
        labels.emplace_back(&dimensions[i], plate.center());
        if (leaderFrom) {
            const QPainterPath leader = leaderTo(plate, *leaderFrom, weight);
            strokeWithRim(painter, leader, gradeColor(dimensions[i].grade), weight, Qt::DotLine);
            room.addStroke(leader, owner);
        }
    }
    for (const auto& [dimension, centre] : labels)
        paintLabel(painter, centre, textOf(*dimension), gradeColor(dimension->grade), weight);
}

} // namespace houghscope
