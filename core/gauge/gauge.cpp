#include "core/gauge/gauge.h"

#include "core/calibration.h"
#include "core/curve.h"
#include "core/gauge/statistics.h"
#include "core/kind.h"
#include "core/region.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

/// In pixels. Closer calipers would share their noise, and the fit would seem surer than it is.
constexpr double caliperSpacing = 2;
constexpr int surveyCalipers = 32;
constexpr int formCalipers = 8192;
/// In pixels: a corner rounds off this much of an edge, and more under a wide blur.
constexpr double cornerMargin = 4;
constexpr double cornerMarginPerBlur = 3;
/// In pixels, for a point that is not a shape's own.
constexpr double pointingSigma = 0.5;
/// Where two steps merge, the steepest point is further from the true one than from their centre.
constexpr double doubtPerDrift = 3;
/// The shares of the blur, and of the correction for curvature, to which the calipers themselves are right.
constexpr double caliperError = 0.01;
constexpr double shrinkageError = 0.1;

/// In real units. Blur draws a curved edge towards its centre, by its variance over twice the radius.
double shrinkageOf(const Curve& outline, double blur)
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    if (arc == nullptr)
        return 0;
    const double diameter = arc->a + arc->b;
    return blur * blur / (diameter + 2 * blur * blur / diameter);
}

/// In pixels from an edge: where its levels are nearly those of its sides.
double sideDistance(double blur)
{
    return 2 * blur + 1;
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
    return sigma / OutlineFit::errorStep;
}

} // namespace

struct Gauge::Trace {
    Curve outline;
    std::vector<Caliper> calipers;
    std::vector<double> shares;
    std::vector<double> pixelSizes; ///< Along each caliper, in real units.
    CaliperReadings readings;

    /// `offsetOf` takes an edge, and gives pixels.
    template <typename OffsetOf>
    std::vector<OutlineSample> samples(const OffsetOf& offsetOf) const
    {
        std::vector<OutlineSample> all(calipers.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            const std::optional<EdgeReading>& edge = readings.edges[i];
            all[i] = {shares[i], edge ? std::optional(pixelSizes[i] * offsetOf(*edge)) : std::nullopt};
        }
        return all;
    }

    double pixelSize() const { return pixelSizes.empty() ? 1 : pixelSizes[pixelSizes.size() / 2]; }

    /// In pixels.
    double shrinkage() const
    {
        const bool isStroke = readings.polarity == EdgePolarity::Stroke;
        return isStroke ? 0 : shrinkageOf(outline, readings.blur * pixelSize()) / pixelSize();
    }

    std::optional<OutlineFit> fit() const
    {
        return fitOutline(outline, samples([by = shrinkage()](auto& edge) { return edge.offset + by; }), pixelSize());
    }
};

Gauge::Gauge(const Result& result)
    : m_result(result)
    , m_scale(result.resolved.scale.references)
    , m_picture(result.frame, result.params.channel, 1)
{
    setOptics({result.resolved.cameraGamma.value_or(1)});
    if (const std::vector<PlaneMark>& marks = result.resolved.scale.plane; !marks.empty()) {
        m_toReal = fitPlane(marks);
        m_pixelSize = m_toReal.scaleAt(0.5 * (marks[0].picture + marks[2].picture));
    } else {
        m_pixelSize = m_scale.pixelSize({result.frame.size.width / 2.0, result.frame.size.height / 2.0});
        m_toReal = Homography::similarity(m_pixelSize, 0, {});
    }
    m_toPicture = m_toReal.inverse();
}

void Gauge::calibrateLight(std::span<const Curve> outlines)
{
    // Enough to know the gamma far better than the model does.
    constexpr std::size_t maxOutlines = 12;
    constexpr int maxCalipers = 128;
    const Params& params = m_result.params;
    const Auto<double> known = params.channel == Channel::Saturation ? 1 : params.cameraGamma;
    std::vector<Curve> some;
    for (std::size_t i = 0; i < outlines.size(); i += 1 + (outlines.size() - 1) / maxOutlines)
        some.push_back(outlines[i]);
    setOptics({known.value_or(1)});
    if (!known) {
        std::vector<EdgeProfile> profiles;
        for (const Curve& outline : some)
            std::ranges::move(profilesAlong(outline, maxCalipers), std::back_inserter(profiles));
        setOptics(estimateGamma(profiles, m_result.frame.gamma));
    }
    std::vector<double> blurs;
    for (const Curve& outline : some) {
        const Trace trace = focused(outline, surveyCalipers);
        if (trace.readings.polarity != EdgePolarity::Stroke && 2 * trace.readings.foundCount() > trace.calipers.size())
            blurs.push_back(trace.readings.blur);
    }
    constexpr double sharperShare = 0.2;
    m_optics.blur = quantileOf(std::move(blurs), sharperShare);
}

void Gauge::setOptics(const Optics& optics)
{
    m_optics = optics;
    m_picture.setGamma(optics.gamma);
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

Gauge::Trace Gauge::traced(const Curve& outline, int maxCalipers, double blur) const
{
    const double pixelSize = 1 / m_toPicture.scaleAt(pointOn(outline, 0.5).position);
    const double pixels = roughLengthOf(outline) / pixelSize;
    const double margin =
        isClosed(outline) ? 0 : std::min(std::max(cornerMargin, cornerMarginPerBlur * blur) / pixels, 0.25);
    const double room = pixels * (1 - 2 * margin) / caliperSpacing;
    const int count = room < maxCalipers ? static_cast<int>(room) : maxCalipers;

    Trace trace{outline, {}, {}, {}, {}};
    for (int i = 0; i < count; ++i) {
        const double share = std::lerp(margin, 1 - margin, (i + 0.5) / count);
        const auto [position, normal] = pointOn(outline, share);
        const Point centre = toFrame(position);
        const Point across = toFrame(position + pixelSize * normal) - centre;
        // Square to the edge as the frame has it, since that is where the blur is round.
        const Point square = perpendicular(normalized(toFrame(position + pixelSize * perpendicular(normal)) - centre));
        if (!std::isfinite(dot(across, square)))
            continue;
        trace.calipers.push_back({centre, std::copysign(1.0, dot(across, square)) * square});
        trace.shares.push_back(share);
        trace.pixelSizes.push_back(pixelSize / std::abs(dot(across, square)));
    }
    trace.readings = readCalipers(m_picture, trace.calipers, blur);
    for (std::size_t i = 0; i < trace.calipers.size(); ++i) {
        if (!inFrame(trace.calipers[i].centre))
            trace.readings.edges[i].reset();
    }
    return trace;
}

Gauge::Trace Gauge::focused(const Curve& outline, int maxCalipers) const
{
    constexpr int maxRounds = 3;
    constexpr double nearEnough = 1.4;
    // A wider blur is asked for where edges are wider.
    double blur = std::max({1.0, m_optics.blur, m_result.params.gradient.blur / 5.0});
    for (int round = 0;; ++round) {
        Trace trace = traced(outline, maxCalipers, blur);
        // Noise hides a soft edge from a narrow filter.
        const bool isLost = 2 * trace.readings.foundCount() < trace.calipers.size();
        if (round == maxRounds || (isLost ? round > 0 : trace.readings.blur < nearEnough * blur))
            return trace;
        blur = isLost ? 3 * blur : trace.readings.blur;
    }
}

std::optional<OutlineFit> Gauge::survey(const Curve& outline, int maxCalipers) const
{
    return focused(outline, maxCalipers).fit();
}

std::vector<EdgeProfile> Gauge::profilesAlong(const Curve& outline, int maxCalipers) const
{
    const Trace trace = focused(outline, maxCalipers);
    return profilesOf(m_picture, trace.calipers, trace.readings);
}

Gauged Gauge::measure(const Curve& outline) const
{
    const Trace first = focused(outline, surveyCalipers);
    const std::optional<OutlineFit> rough = first.fit();
    if (!rough || !(roughLengthOf(rough->outline) > 0))
        return {outline, {}};
    Trace trace = traced(rough->outline, formCalipers, first.readings.blur);
    const double blur = trace.readings.blur;

    const std::vector<EdgeProfile> profiles = profilesOf(m_picture, trace.calipers, trace.readings);
    const EdgeBias bias = edgeBiasOf(profiles, m_optics);
    std::vector<double> contrasts;
    for (const EdgeProfile& profile : profiles) {
        contrasts.push_back(profile.bright - profile.dark);
        for (std::size_t i = profile.first; i < profile.last && profile.isWhite; ++i) {
            if (std::optional<EdgeReading>& edge = trace.readings.edges[i])
                edge->offset += std::copysign(1.0, edge->slope) * bias.clippedShift;
        }
    }
    const std::optional<OutlineFit> fit = trace.fit();
    if (!fit)
        return {outline, {}};

    const double doubt = std::hypot(bias.doubt, caliperError * blur, shrinkageError * trace.shrinkage());
    const auto brighter = trace.samples([&](const EdgeReading& edge) { return std::copysign(doubt, edge.slope); });
    const auto drifted = trace.samples([](const EdgeReading& edge) { return doubtPerDrift * edge.drift; });
    return {fit->outline,
            fit->variations,
            {displacedBy(fit->outline, brighter), displacedBy(fit->outline, drifted)},
            formOf(*fit, blur, trace.pixelSize()),
            trace.readings.polarity,
            blur,
            medianOf(std::move(contrasts))};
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
    // Both corners move with their sides, which the same light has fallen on.
    for (std::size_t i = 0; i < first->doubts.size() && i < last->doubts.size(); ++i)
        gauged.doubts.emplace_back(between(first->doubts[i], last->doubts[i]));
    return gauged;
}

std::optional<Gauged> Gauge::sideAt(const Segment& edge) const
{
    // In pixels. Calipers on mere noise leave a corner about a pixel unsure.
    constexpr double sideLength = 32;
    constexpr double maxSigma = 0.25;
    const double pixelSize = 1 / m_toPicture.scaleAt(edge.to);
    const Point onwards = pixelSize * normalized(edge.to - edge.from);
    std::vector<Gauged> trials;
    // A detection ends a few pixels short of its corner, or beyond it.
    for (const double shift : {-3, 0, 3, 6}) {
        const Point corner = edge.to + shift * onwards;
        for (const double way : {-sideLength, sideLength}) {
            const Segment side{corner, corner + way * perpendicular(onwards)};
            const OutlineFit fit = survey(side, surveyCalipers).value_or(OutlineFit{side, {}, {}});
            trials.push_back({fit.outline, fit.variations});
        }
    }
    const auto sigmaOf = [&](const Gauged& side) { return cornerSigma(edge, side); };
    // Measured anew, since the best of several seems surer than it is.
    const Gauged side = measure(std::ranges::min(trials, {}, sigmaOf).outline);
    return sigmaOf(side) <= maxSigma * pixelSize ? std::optional(side) : std::nullopt;
}

Gauged Gauge::pointAt(Point picture) const
{
    const auto at = [&](Point offset) { return EllipticArc{m_toReal(picture + OutlineFit::errorStep * offset)}; };
    return {at({}), {at({pointingSigma, 0}), at({0, pointingSigma})}};
}

double Gauge::obstructedShare(const Gauged& gauged) const
{
    constexpr int maxSteps = 24;
    const auto& arc = std::get<EllipticArc>(gauged.outline);
    std::vector<double> edgeLights(gauged.form.places.size());
    std::ranges::transform(gauged.form.places, edgeLights.begin(),
                           [&](const Form::Place& place) { return m_picture.light(toFrame(place.position())); });
    const double edgeLight = medianOf(std::move(edgeLights));

    const double pixelSize = 1 / m_toPicture.scaleAt(arc.centre);
    const double inner = std::max(1 - sideDistance(gauged.blur) * pixelSize / arc.b, 0.0);
    const int steps = static_cast<int>(std::clamp<double>(inner * arc.a / pixelSize / caliperSpacing, 1, maxSteps));
    const Point major = inner * (pointOn(EllipticArc{{}, arc.a, arc.b, arc.angleDeg}, 0).position);
    const Point minor = arc.b / arc.a * perpendicular(major);
    double count = 0;
    double obstructed = 0;
    for (int v = -steps; v <= steps; ++v) {
        for (int u = -steps; u <= steps; ++u) {
            if (u * u + v * v > steps * steps)
                continue;
            const bool isBright =
                m_picture.light(toFrame(arc.centre + 1.0 / steps * (u * major + v * minor))) > edgeLight;
            obstructed += isBright == (gauged.polarity == EdgePolarity::Dark) ? 1 : 0;
            ++count;
        }
    }
    return obstructed / count;
}

double Gauge::visibleShare(const Curve& outline) const
{
    constexpr int count = 40;
    const double margin = cornerMargin * m_pixelSize;
    int visible = 0;
    for (int i = 0; i < count; ++i) {
        const auto [position, normal] = pointOn(outline, (i + 0.5) / count);
        const auto isInFrame = [&](double side) { return inFrame(toFrame(position + side * normal)); };
        visible += levelAt(toPicture(position)) && isInFrame(-margin) && isInFrame(margin) ? 1 : 0;
    }
    return static_cast<double>(visible) / count;
}

std::optional<double> Gauge::levelAt(Point picture) const
{
    const std::optional<Lens>& lens = m_result.resolved.lens.model;
    const Point seen = lens ? lens->distorted(picture) : picture;
    if (!inFrame(picture) || !inFrame(seen) || !isSearched(m_result.params.regions, picture))
        return std::nullopt;
    return m_picture.level(seen);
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
    const auto edges = readCalipers(m_picture, calipers, 1).edges;

    std::pair longest{0, 0};
    std::pair run{0, -1 - longestGap};
    for (int i = 0; i < count; ++i) {
        if (std::abs(edges[i].value_or(EdgeReading{2}).offset) > 1)
            continue;
        run = {i - run.second > longestGap ? i : run.first, i};
        if (run.second - run.first > longest.second - longest.first)
            longest = run;
    }
    return {at(longest.first).position, at(longest.second).position};
}

bool Gauge::inFrame(Point point) const
{
    const auto [width, height] = m_result.frame.size;
    return point.x >= 0 && point.y >= 0 && point.x <= width - 1 && point.y <= height - 1;
}

Point Gauge::toFrame(Point real) const
{
    const std::optional<Lens>& lens = m_result.resolved.lens.model;
    return lens ? lens->distorted(m_toPicture(real)) : m_toPicture(real);
}

} // namespace houghscope
