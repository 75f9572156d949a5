#include "core/analysis/gauge.h"

#include "core/analysis/calipers.h"
#include "core/geometry/angles.h"
#include "core/geometry/intersections.h"
#include "core/geometry/least_squares.h"
#include "core/geometry/plane.h"
#include "core/shapes/kind.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

using Vector = LeastSquares::Vector;

/// In pixels. Closer calipers would share their noise, and the fit would seem surer than it is.
constexpr double caliperSpacing = 2;
constexpr int mostCalipers = 64;
/// In pixels: a corner rounds off this much of an edge.
constexpr double cornerMargin = 4;
/// In pixels, for a point that is not a shape's own.
constexpr double pointingSigma = 0.5;

/// A segment's ends move sideways. An arc's centre moves and it grows; an ellipse also stretches along two diagonals.
std::size_t unknownsOf(const Curve& curve)
{
    const auto* arc = std::get_if<EllipticArc>(&curve);
    if (arc == nullptr)
        return 2;
    return arc->a == arc->b ? 3 : 5;
}

/// How far each unknown moves a point of the outline along its normal.
Vector sensitivity(const Curve& curve, double share, const CurvePoint& at)
{
    const auto* arc = std::get_if<EllipticArc>(&curve);
    if (arc == nullptr)
        return {1 - share, share};
    const Point n = at.normal;
    const Point p = 1 / arc->a * (at.position - arc->centre);
    return {n.x, n.y, dot(n, p), n.x * p.x - n.y * p.y, n.x * p.y + n.y * p.x};
}

Curve moved(const Curve& curve, const Vector& by)
{
    if (const auto* segment = std::get_if<Segment>(&curve)) {
        const Point normal = pointOn(curve, 0).normal;
        return Segment{segment->from + by[0] * normal, segment->to + by[1] * normal};
    }
    EllipticArc arc = std::get<EllipticArc>(curve);
    const Point centre = arc.centre + Point{by[0], by[1]};
    if (arc.a == arc.b) {
        arc.a = arc.b = arc.a + by[2];
    } else {
        const double unit = 1 / arc.a;
        arc = mappedAboutCentre(
            arc, {{1 + unit * (by[2] + by[3]), unit * by[4], 0, unit * by[4], 1 + unit * (by[2] - by[3]), 0, 0, 0, 1}});
    }
    arc.centre = centre;
    return arc;
}

double roughLength(const Curve& curve)
{
    const auto* arc = std::get_if<EllipticArc>(&curve);
    return arc != nullptr ? (arc->a + arc->b) / 2 * toRadians(arc->sweepDeg) : lengthOf(std::get<Segment>(curve));
}

struct Observation {
    Vector row;
    double offset = 0;

    double residual(const Vector& values) const
    {
        double rest = offset;
        for (std::size_t i = 0; i < values.size(); ++i)
            rest -= row[i] * values[i];
        return rest;
    }
};

std::optional<LeastSquares::Solution> solve(const std::vector<Observation>& observations, std::size_t unknowns)
{
    LeastSquares problem(unknowns);
    for (const Observation& one : observations)
        problem.add(one.row, one.offset);
    return observations.size() >= unknowns + 3 ? problem.solve() : std::nullopt;
}

/// Leaves out burrs and dust: whatever is more than four standard deviations off, going by the median.
void dropOutliers(std::vector<Observation>& observations, const Vector& values, double pixelSize)
{
    constexpr double mediansPerLimit = 4 / 0.6745;
    std::vector<double> sizes(observations.size());
    std::ranges::transform(observations, sizes.begin(), [&](auto& one) { return std::abs(one.residual(values)); });
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    const double limit = std::max(mediansPerLimit * *middle, 0.1 * pixelSize);
    std::erase_if(observations, [&](const Observation& one) { return std::abs(one.residual(values)) > limit; });
}

Gauged fit(const Curve& outline, std::vector<Observation> observations, double pixelSize)
{
    const std::size_t unknowns = unknownsOf(outline);
    auto solution = solve(observations, unknowns);
    for (int pass = 0; pass < 2 && solution; ++pass) {
        const std::size_t before = observations.size();
        dropOutliers(observations, solution->values, pixelSize);
        if (observations.size() == before)
            break;
        solution = solve(observations, unknowns);
    }
    if (!solution)
        return {outline, {}};

    double squares = 0;
    for (const Observation& one : observations)
        squares += one.residual(solution->values) * one.residual(solution->values);
    const double sigma = std::sqrt(squares / static_cast<double>(observations.size() - unknowns));
    Gauged gauged{moved(outline, solution->values), {}};
    for (const Vector& error : solution->errors) {
        Vector varied = solution->values;
        for (std::size_t i = 0; i < unknowns; ++i)
            varied[i] += Gauged::errorStep * sigma * error[i];
        gauged.variations.push_back(moved(outline, varied));
    }
    return gauged;
}

Point cornerOf(const Curve& edge, const Curve& side)
{
    return crossing(std::get<Segment>(edge), std::get<Segment>(side)).value_or(std::get<Segment>(side).from);
}

/// Of where `side` crosses `edge`; infinite if its calipers found nothing.
double cornerSigma(const Segment& edge, const Gauged& side)
{
    double sigma = side.variations.empty() ? std::numeric_limits<double>::infinity() : 0;
    for (const Curve& variation : side.variations)
        sigma = std::hypot(sigma, distance(cornerOf(edge, variation), cornerOf(edge, side.outline)));
    return sigma / Gauged::errorStep;
}

} // namespace

Gauge::Gauge(const Result& result)
    : m_result(result)
    , m_scale(result.resolved.scale.references)
{
    if (const std::vector<PlaneMark>& marks = result.resolved.scale.plane; !marks.empty()) {
        m_toReal = fitPlane(marks);
        m_pixelSize = m_toReal.scaleAt(0.5 * (marks[0].picture + marks[2].picture));
    } else {
        m_pixelSize = m_scale.pixelSize({result.frame.size.width / 2.0, result.frame.size.height / 2.0});
        m_toReal = Homography::similarity(m_pixelSize, 0, {});
    }
    m_toPicture = m_toReal.inverse();
}

std::optional<Curve> Gauge::outlineOf(const Detection& detection) const
{
    const Kind& kind = kindOf(detection.shape);
    const Size frame = m_result.frame.size;
    if (!kind.isUnbounded)
        return kind.outline(kind.mapped(detection.shape, m_toReal), frame);
    // Tracking moves a line, but not its ends.
    const std::optional<Curve> whole = kind.outline(detection.shape, frame);
    if (!whole)
        return std::nullopt;
    const auto& line = std::get<Segment>(*whole);
    const Segment ends = detection.extent ? *detection.extent : supportedPart(line);
    const Segment seen{nearestOn(line, ends.from), nearestOn(line, ends.to)};
    if (std::min(m_toReal.depth(seen.from), m_toReal.depth(seen.to)) <= 0 || lengthOf(seen) < 1)
        return std::nullopt;
    return projected(seen, m_toReal);
}

Gauged Gauge::measure(const Curve& outline) const
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    const Point middle = pointOn(outline, 0.5).position;
    const double pixelSize = 1 / m_toPicture.scaleAt(middle);
    const double pixels = roughLength(outline) / pixelSize;
    const double margin = arc != nullptr && arc->sweepDeg >= 360 ? 0 : std::min(cornerMargin / pixels, 0.25);
    const double room = pixels * (1 - 2 * margin) / caliperSpacing;
    const int count = room < mostCalipers ? static_cast<int>(room) : mostCalipers;
    // A wider blur is asked for where edges are wider.
    const double stride = std::max(1.0, m_result.params.gradient.blur / 5.0);

    std::vector<Caliper> calipers;
    std::vector<Observation> perStep;
    for (int i = 0; i < count; ++i) {
        const double share = std::lerp(margin, 1 - margin, (i + 0.5) / count);
        const CurvePoint at = pointOn(outline, share);
        const Point centre = toFrame(at.position);
        const Point across = toFrame(at.position + pixelSize * at.normal) - centre;
        calipers.push_back({centre, stride * normalized(across)});
        perStep.push_back({sensitivity(outline, share, at), stride * pixelSize / length(across)});
    }

    const CaliperReadings readings = readCalipers(m_result.frame, m_result.params.channel, calipers);
    std::vector<Observation> observations;
    for (std::size_t i = 0; i < calipers.size(); ++i) {
        // Blur draws a curved edge towards its centre, by its variance over twice the radius.
        const double step = perStep[i].offset;
        const double shrinkage = arc != nullptr ? readings.blurVariance * step * step / (arc->a + arc->b) : 0;
        if (const auto offset = readings.offsets[i])
            observations.push_back({perStep[i].row, *offset * step + shrinkage});
    }
    // A few chance edges must not overrule the detection.
    if (3 * observations.size() < calipers.size())
        return {outline, {}};
    return fit(outline, std::move(observations), pixelSize);
}

Gauged Gauge::measureToCorners(const Segment& edge) const
{
    const Gauged along = measure(edge);
    const auto [from, to] = std::get<Segment>(along.outline);
    const std::optional<Gauged> first = sideAt({to, from});
    const std::optional<Gauged> last = sideAt({from, to});
    if (!first || !last)
        return {edge, {}};
    const auto between = [&](const Curve& one, const Curve& other) {
        return Segment{cornerOf(along.outline, one), cornerOf(along.outline, other)};
    };
    // An error across the edge moves neither square corner along it.
    Gauged gauged{between(first->outline, last->outline), {}};
    for (const Curve& variation : first->variations)
        gauged.variations.emplace_back(between(variation, last->outline));
    for (const Curve& variation : last->variations)
        gauged.variations.emplace_back(between(first->outline, variation));
    return gauged;
}

std::optional<Gauged> Gauge::sideAt(const Segment& edge) const
{
    // In pixels. Calipers on mere noise leave a corner about a pixel unsure.
    constexpr double sideLength = 32;
    constexpr double mostSigma = 0.25;
    const double pixelSize = 1 / m_toPicture.scaleAt(edge.to);
    const Point onwards = pixelSize * normalized(edge.to - edge.from);
    std::vector<Gauged> trials;
    // A detection ends a few pixels short of its corner, or beyond it.
    for (const double shift : {-3, 0, 3, 6}) {
        const Point corner = edge.to + shift * onwards;
        for (const double way : {-sideLength, sideLength})
            trials.push_back(measure(Segment{corner, corner + way * perpendicular(onwards)}));
    }
    const auto sigmaOf = [&](const Gauged& side) { return cornerSigma(edge, side); };
    // Measured anew, since the best of several seems surer than it is.
    const Gauged side = measure(std::ranges::min(trials, {}, sigmaOf).outline);
    return sigmaOf(side) <= mostSigma * pixelSize ? std::optional(side) : std::nullopt;
}

Gauged Gauge::pointAt(Point picture) const
{
    const auto at = [&](Point offset) { return EllipticArc{m_toReal(picture + Gauged::errorStep * offset)}; };
    return {at({}), {at({pointingSigma, 0}), at({0, pointingSigma})}};
}

double Gauge::correctionAt(Point picture) const
{
    return m_result.resolved.scale.plane.empty() ? m_scale.pixelSize(picture) / m_pixelSize : 1;
}

Segment Gauge::supportedPart(const Segment& line) const
{
    constexpr int longestGap = 2;
    const int count = std::max(1, static_cast<int>(lengthOf(line) / cornerMargin));
    const auto at = [&](int i) { return pointOn(line, (i + 0.5) / count); };
    const Lens lens = m_result.resolved.lens.model.value_or(Lens());
    std::vector<Caliper> calipers(count);
    for (int i = 0; i < count; ++i)
        calipers[i] = {lens.distorted(at(i).position), at(i).normal};
    const auto offsets = readCalipers(m_result.frame, m_result.params.channel, calipers).offsets;

    std::pair longest{0, 0};
    std::pair run{0, -1 - longestGap};
    for (int i = 0; i < count; ++i) {
        if (std::abs(offsets[i].value_or(2)) > 1)
            continue;
        run = {i - run.second > longestGap ? i : run.first, i};
        if (run.second - run.first > longest.second - longest.first)
            longest = run;
    }
    return {at(longest.first).position, at(longest.second).position};
}

Point Gauge::toFrame(Point real) const
{
    const std::optional<Lens>& lens = m_result.resolved.lens.model;
    return lens ? lens->distorted(m_toPicture(real)) : m_toPicture(real);
}

} // namespace houghscope
