#include "ui/detection.h"

#include <QStringList>

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {

std::optional<double> sizeOf(const Shape& shape, const Scale& scale)
{
    if (const auto* circle = std::get_if<Circle>(&shape))
        return scale.diameter(circle->centre, circle->radius);
    if (const auto* segment = std::get_if<Segment>(&shape))
        return scale.length(segment->from, segment->to);
    return std::nullopt;
}

QString sizeUnit(const ScaleParams& scale)
{
    return scale.references.empty() ? "px" : QString::fromStdString(scale.unit);
}

QString sizeLabel(const Shape& shape, const ScaleParams& scale)
{
    const auto size = sizeOf(shape, Scale(scale.references));
    if (!size)
        return QString::number(std::get<Line>(shape).thetaDeg, 'f', 1) + "°";
    // Real sizes get four digits, zeros included, so that a row of labels reads evenly.
    const double decimals = scale.references.empty() ? 1 : std::clamp(3 - std::floor(std::log10(*size)), 0.0, 9.0);
    const QString number = QString::number(*size, 'f', static_cast<int>(decimals));
    return (std::holds_alternative<Circle>(shape) ? "Ø " : "") + number + " " + sizeUnit(scale);
}

QString countLabel(std::span<const Detection> detections, const FindParams& find)
{
    constexpr std::array names{"line", "segment", "circle"};
    const std::array searched{find.lines, find.segments, find.circles};
    QStringList parts;
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
        const auto count = std::ranges::count(detections, kind, [](const Detection& one) { return one.shape.index(); });
        if (searched.at(kind))
            parts << QString("%1 %2%3").arg(count).arg(names.at(kind), count == 1 ? "" : "s");
    }
    return parts.join(" · ");
}

} // namespace houghscope
