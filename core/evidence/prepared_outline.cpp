#include "core/evidence/prepared_outline.h"

#include "core/geometry.h"

#include <algorithm>

namespace houghscope {
namespace {

std::array<float, 2> narrowed(Point point)
{
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// The unit vectors of the sections' middles. Each round turns a copy of those so far, which spares sines and cosines.
std::array<PreparedOutline::Figures, 2> phasesOf(const EllipticArc& arc, Point middle)
{
    std::array<PreparedOutline::Figures, 2> phases{};
    auto& [x, y] = phases;
    Point turn = unitVector(arc.sweepDeg / (2 * PreparedOutline::sections));
    std::array<Point, 6> turns;
    Point first = middle;
    for (Point& next : turns) {
        first = turned(first, {turn.x, -turn.y});
        next = turn = turned(turn, turn);
    }
    x[0] = static_cast<float>(first.x);
    y[0] = static_cast<float>(first.y);
    for (std::size_t round = 0; round < turns.size(); ++round) {
        const auto [cosine, sine] = narrowed(turns[round]);
        const std::size_t count = std::size_t{1} << round;
        for (std::size_t i = 0; i < count; ++i) {
            x[count + i] = x[i] * cosine - y[i] * sine;
            y[count + i] = x[i] * sine + y[i] * cosine;
        }
    }
    return phases;
}

} // namespace

PreparedOutline::PreparedOutline(const Proposal& proposal)
    : owner(&proposal)
    , isStraight(std::holds_alternative<Segment>(proposal.outline))
{
    if (isStraight) {
        m_from = std::get<Segment>(proposal.outline).from;
        m_to = std::get<Segment>(proposal.outline).to;
        hub = 0.5 * (m_from + m_to);
        span = std::max(length(m_to - hub), 1e-9);
        m_axis = 1 / span * (m_to - hub);
        halfBox = {std::abs(m_to.x - hub.x), std::abs(m_to.y - hub.y)};
        return;
    }
    const auto& arc = std::get<EllipticArc>(proposal.outline);
    m_axis = arc.angleDeg == 0 ? Point{1, 0} : unitVector(arc.angleDeg);
    m_middlePhase = unitVector(arc.startDeg + arc.sweepDeg / 2);
    hub = arc.centre;
    span = arc.a;
    if (arc.sweepDeg < 360) {
        const auto onArc = [&](Point phase) { return arc.centre + turned({arc.a * phase.x, arc.b * phase.y}, m_axis); };
        const Point half = unitVector(arc.sweepDeg / 2);
        m_minCosine = half.x;
        m_from = onArc(turned(m_middlePhase, {half.x, -half.y}));
        m_to = onArc(turned(m_middlePhase, half));
        if (half.x > 0) {
            hub = 0.5 * (m_from + m_to);
            span = arc.a * half.y;
        }
    }
    halfBox = {span, span};
}

PreparedOutline::Middles PreparedOutline::middles() const
{
    Middles all{};
    const auto [axisX, axisY] = narrowed(m_axis);
    if (isStraight) {
        const auto [fromX, fromY] = narrowed(m_from);
        const auto spacing = static_cast<float>(2 * span / sections);
        for (int i = 0; i < sections; ++i) {
            all.x[i] = fromX + (static_cast<float>(i) + 0.5F) * spacing * axisX;
            all.y[i] = fromY + (static_cast<float>(i) + 0.5F) * spacing * axisY;
        }
        all.normalX.fill(-axisY);
        all.normalY.fill(axisX);
        return all;
    }
    const auto& arc = std::get<EllipticArc>(owner->outline);
    const auto [centreX, centreY] = narrowed(arc.centre);
    const auto [a, b] = narrowed({arc.a, arc.b});
    const auto [x, y] = phasesOf(arc, m_middlePhase);
    for (int i = 0; i < sections; ++i) {
        const float perSlope = 1 / std::sqrt(b * b * x[i] * x[i] + a * a * y[i] * y[i]);
        all.x[i] = centreX + (a * x[i] * axisX - b * y[i] * axisY);
        all.y[i] = centreY + (a * x[i] * axisY + b * y[i] * axisX);
        all.normalX[i] = perSlope * (b * x[i] * axisX - a * y[i] * axisY);
        all.normalY[i] = perSlope * (b * x[i] * axisY + a * y[i] * axisX);
    }
    return all;
}

PreparedOutline::Nearness PreparedOutline::nearness(const Middles& points) const
{
    return isStraight ? straightNearness(points) : curvedNearness(points);
}

PreparedOutline::Nearness PreparedOutline::straightNearness(const Middles& points) const
{
    const auto [axisX, axisY] = narrowed(m_axis);
    const auto [hubX, hubY] = narrowed(hub);
    const auto half = static_cast<float>(span);
    Nearness all{};
    for (int i = 0; i < sections; ++i) {
        const float x = points.x[i] - hubX;
        const float y = points.y[i] - hubY;
        const float beyond = std::max(std::abs(x * axisX + y * axisY) - half, 0.0F);
        const float aside = y * axisX - x * axisY;
        all.distance[i] = std::sqrt(beyond * beyond + aside * aside);
    }
    all.normalX.fill(-axisY);
    all.normalY.fill(axisX);
    return all;
}

PreparedOutline::Nearness PreparedOutline::curvedNearness(const Middles& points) const
{
    const auto& arc = std::get<EllipticArc>(owner->outline);
    const auto [axisX, axisY] = narrowed(m_axis);
    const auto [centreX, centreY] = narrowed(arc.centre);
    const auto [fromX, fromY] = narrowed(m_from);
    const auto [toX, toY] = narrowed(m_to);
    const auto [middleX, middleY] = narrowed(m_middlePhase);
    const auto [perA, perB] = narrowed({1 / arc.a, 1 / arc.b});
    const auto minCosine = static_cast<float>(m_minCosine);
    const auto squared = [](float x, float y) { return x * x + y * y; };
    Nearness all{};
    for (int i = 0; i < sections; ++i) {
        // Scaled so that the ellipse is the unit circle.
        const float x = perA * ((points.x[i] - centreX) * axisX + (points.y[i] - centreY) * axisY);
        const float y = perB * ((points.y[i] - centreY) * axisX - (points.x[i] - centreX) * axisY);
        const float size = std::sqrt(squared(x, y));
        const float perSlope = 1 / std::sqrt(squared(perA * x, perB * y) + 1e-30F);
        const float toOutline = std::abs(size - 1) * std::max(size * perSlope, 1 / perB);
        const float toEnd = std::sqrt(
            std::min(squared(points.x[i] - fromX, points.y[i] - fromY), squared(points.x[i] - toX, points.y[i] - toY)));
        all.distance[i] = x * middleX + y * middleY < minCosine * size ? toEnd : toOutline;
        all.normalX[i] = perSlope * (perA * x * axisX - perB * y * axisY);
        all.normalY[i] = perSlope * (perA * x * axisY + perB * y * axisX);
    }
    return all;
}

double PreparedOutline::minDistance(Point point) const
{
    if (isStraight)
        return std::abs(cross(m_axis, point - hub));
    const auto& arc = std::get<EllipticArc>(owner->outline);
    const Point offset = point - arc.centre;
    return std::abs(length({arc.b / arc.a * dot(m_axis, offset), cross(m_axis, offset)}) - arc.b);
}

} // namespace houghscope
