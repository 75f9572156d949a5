#include "core/gauge/linear_sizes.h"

#include "core/gauge/gauge.h"
#include "core/gauge/statistics.h"
#include "core/kind.h"

namespace houghscope {
namespace {

constexpr std::size_t witnessCount = 3;
constexpr int witnessCalipers = 30;
constexpr int sizeCalipers = 24;
/// In pixels: the sides of a smaller shape are not apart from its edge, and a rougher outline is better left as the
/// detector fitted it, to all of its edge.
constexpr double minWitnessRadius = 8;
constexpr double maxSizeError = 0.15;
/// The edges alone must give the gamma to this share of it, and within what cameras have. Shading skews them too.
constexpr double maxGammaError = 0.25;
constexpr double minCameraGamma = 1.4;

std::optional<EllipticArc> roundOutlineOf(const Shape& shape, const Gauge& gauge)
{
    const Kind& kind = kindOf(shape);
    const auto outline = kind.isUnbounded || std::holds_alternative<Match>(shape)
                             ? std::nullopt
                             : kind.outline(kind.mapped(shape, gauge.toReal()), {});
    const auto* arc = outline ? std::get_if<EllipticArc>(&*outline) : nullptr;
    return arc != nullptr ? std::optional(*arc) : std::nullopt;
}

/// Whether the levels on each side are even, as on a backlit part and unlike most things in a photo.
bool hasPlainSides(const EllipticArc& outline, const Gauge& gauge)
{
    constexpr int probeCount = 8;
    constexpr double sidePixels = 5;
    constexpr double maxSpread = 0.15;
    std::array<std::array<double, probeCount>, 2> sides{};
    for (int i = 0; i < probeCount; ++i) {
        const auto [position, normal] = pointOn(outline, (i + 0.5) / probeCount);
        const Point across = sidePixels * gauge.pixelSize() * normal;
        sides[0].at(i) = gauge.levelAt(gauge.toPicture(position - across)).value_or(0);
        sides[1].at(i) = gauge.levelAt(gauge.toPicture(position + across)).value_or(0);
    }
    const auto [innerMin, innerMax] = std::ranges::minmax(sides[0]);
    const auto [outerMin, outerMax] = std::ranges::minmax(sides[1]);
    const double contrast = std::abs(innerMin + innerMax - outerMin - outerMax) / 2;
    return std::max(innerMax - innerMin, outerMax - outerMin) < maxSpread * contrast;
}

/// Nothing unless most of the surest shapes are plain, or any of them if the file states a gamma.
std::optional<Optics> opticsOf(const Result& result, const Gauge& gauge)
{
    std::vector<Curve> witnesses;
    std::size_t tried = 0;
    for (const Candidate& candidate : result.kept) {
        const std::optional<EllipticArc> outline = roundOutlineOf(candidate.shape, gauge);
        if (!outline || outline->b < minWitnessRadius * gauge.pixelSize())
            continue;
        if (hasPlainSides(*outline, gauge))
            witnesses.emplace_back(*outline);
        if (++tried == witnessCount)
            break;
    }
    if (witnesses.empty() || (!result.frame.gamma && 2 * witnesses.size() <= tried))
        return std::nullopt;
    std::vector<EdgeProfile> profiles;
    for (const Curve& outline : witnesses)
        std::ranges::move(gauge.profilesAlong(outline, witnessCalipers), std::back_inserter(profiles));
    if (profiles.empty())
        return std::nullopt;
    const Optics optics = estimateGamma(profiles, result.frame.gamma);
    const bool isSure = optics.gammaError <= maxGammaError && optics.gamma >= minCameraGamma;
    return isSure || optics.gamma == result.frame.gamma ? optics : Optics();
}

/// By how much the outline lies further out in light, in real units.
std::optional<double> growthOf(const EllipticArc& outline, const Gauge& gauge)
{
    const std::optional<OutlineFit> fit = gauge.survey(outline, sizeCalipers);
    if (!fit)
        return std::nullopt;
    // A short arc's radius is ill defined, so the edge's own move is taken.
    const auto growthTo = [&](const Curve& other) {
        double sum = 0;
        for (const OutlineSample& sample : fit->samples) {
            const CurvePoint at = pointOn(outline, sample.share);
            sum += dot(pointOn(other, sample.share).position - at.position, at.normal);
        }
        return sum / static_cast<double>(fit->samples.size());
    };
    const auto meanRadius = [](const Curve& curve) {
        return (std::get<EllipticArc>(curve).a + std::get<EllipticArc>(curve).b) / 2;
    };
    std::vector<double> offsets;
    for (const OutlineSample& sample : fit->samples) {
        if (sample.offset)
            offsets.push_back(*sample.offset);
    }
    const double error = robustSigmaOf(offsets) / std::sqrt(offsets.size());
    if (4 * offsets.size() < 3 * fit->samples.size() || error > maxSizeError * gauge.pixelSize())
        return std::nullopt;
    return outline.a == outline.b ? growthTo(fit->outline) : meanRadius(fit->outline) - meanRadius(outline);
}

Shape grown(Shape shape, double by)
{
    std::visit(
        [by](auto& geometry) {
            if constexpr (requires { geometry.radius; }) {
                geometry.radius += by;
            } else if constexpr (requires { geometry.a + geometry.b; }) {
                geometry.a += by;
                geometry.b += by;
            }
        },
        shape);
    return shape;
}

} // namespace

void measureSizesInLight(Result& result)
{
    const Params& params = result.params;
    Auto<double>& gamma = result.resolved.cameraGamma;
    if (gamma == 1 || params.channel == Channel::Saturation || params.gradient.source != EdgeSource::Canny)
        return;
    Gauge gauge(result);
    if (const std::optional<Optics> optics = gamma ? std::nullopt : opticsOf(result, gauge))
        gamma = optics->gamma;
    if (gamma.value_or(1) == 1)
        return;
    gauge.setOptics({gamma.value_or(1)});

    for (Candidate& candidate : result.kept) {
        const Kind& kind = kindOf(candidate.shape);
        const std::optional<EllipticArc> outline = roundOutlineOf(candidate.shape, gauge);
        if (const auto growth = outline ? growthOf(*outline, gauge) : std::nullopt; growth && *growth > -outline->b / 2)
            candidate.shape = result.resolved.scale.plane.empty()
                                  ? grown(candidate.shape, *growth / gauge.pixelSize())
                                  : kind.mapped(grown(kind.mapped(candidate.shape, gauge.toReal()), *growth),
                                                gauge.toReal().inverse());
    }
}

} // namespace houghscope
