#pragma once

#include "core/inspection.h"

#include <QColor>
#include <QTransform>

#include <span>

class QPainter;

namespace houghscope {

class LabelRoom;

enum class Grade : std::uint8_t { None, Pass, Fail };

/// A measurement as a drawing shows it. One of no length marks a point.
struct Dimension {
    Segment span;
    std::optional<Point> vertex;
    QString label;
    Grade grade = Grade::None;
};

/// To the digits that the uncertainty leaves meaningful, such as "76.002 ± 0.004 mm".
QString valueText(Quantity quantity, const Measurement& measurement, const ScaleParams& scale);
/// "✓ " or "✗ ", so that colour need not be seen.
QString gradeSign(Grade grade);
QColor gradeColor(Grade grade);
Grade gradeOf(const Inspection& inspection);
/// Such as "bore is missing; A: above 10.15; and 2 more".
QString reasonsText(const Inspection& inspection, std::size_t maxReasons = 3);
/// Such as "✗ FAIL: 2 of 8 checks".
QString verdictText(const Inspection& inspection);

/// Each check that was measured, with why it failed, and a mark on each flaw, missing feature and second part.
std::vector<Dimension> dimensionsOf(const Inspection& inspection, const ScaleParams& scale);

/// A label with no room on its dimension stands aside, on a leader.
void paintDimensions(QPainter& painter, std::span<const Dimension> dimensions, const QTransform& toTarget,
                     double weight, LabelRoom& room);

} // namespace houghscope
