#include "core/metrology/measured_part.h"

#include "core/curve.h"
#include "core/gauge/statistics.h"
#include "core/geometry.h"
#include "core/metrology/poses.h"

namespace houghscope {
namespace {

/// Of an open outline, whose ends may run out of the picture.
constexpr double minVisibleShare = 0.9;
constexpr double maxObstructedShare = 0.02;
/// A feature that no check judges must have this much of its outline, and be within this share of its size.
constexpr double minClosedCoverage = 0.8;
constexpr double minOpenCoverage = 0.5;
constexpr double sizeTolerance = 0.2;
/// Where the detector saw nothing, an edge needs this share of the part's contrast.
constexpr double minContrastShare = 0.25;

/// The detection's place and size, with the feature's extent: a detection may be broken, or run on.
Curve partToMeasure(const Curve& placed, const Curve& detected)
{
    if (const auto* line = std::get_if<Segment>(&placed))
        return Segment{footOn(std::get<Segment>(detected), line->from), footOn(std::get<Segment>(detected), line->to)};
    const auto& nominal = std::get<EllipticArc>(placed);
    EllipticArc arc = std::get<EllipticArc>(detected);
    if (isClosed(placed))
        return EllipticArc{arc.centre, arc.a, arc.b, arc.angleDeg};
    if (isClosed(detected))
        return EllipticArc{arc.centre, arc.a, arc.b, nominal.angleDeg, nominal.startDeg, nominal.sweepDeg};
    arc.startDeg += (arc.sweepDeg - nominal.sweepDeg) / 2;
    arc.sweepDeg = nominal.sweepDeg;
    return arc;
}

bool isMeasured(const MeasuredFeature& feature)
{
    return !feature.gauged.form.places.empty();
}

/// The pose that fits what the calipers found.
PartPose gaugedPose(const MeasuredPart& part, std::span<const Curve> nominal, double pixelSize)
{
    std::vector<Pairing> pairings;
    double extent = pixelSize;
    for (std::size_t f = 0; f < nominal.size(); ++f) {
        if (isMeasured(part.features[f]))
            pairings.push_back({nominal[f], part.features[f].gauged.outline});
        extent = std::max(extent, distance(pointOn(nominal[f], 0).position, middleOf(nominal[0])));
    }
    const PartPose& rough = part.location.pose;
    if (pairings.empty())
        return rough;
    return partPoseOf(refined({unitVector(rough.angleDeg), rough.origin}, pairings, extent));
}

/// Whether an edge that was sought without a detection is a faint mark, or that of another feature close by.
bool isMistaken(const Gauged& edge, const MeasuredPart& part, double pixelSize)
{
    const auto isSame = [&](const MeasuredFeature& other) {
        const Curve& outline = other.gauged.outline;
        return isMeasured(other) && outline.index() == edge.outline.index() &&
               distance(middleOf(outline), middleOf(edge.outline)) < pixelSize &&
               std::abs(roughLengthOf(outline) - roughLengthOf(edge.outline)) < 2 * std::numbers::pi * pixelSize;
    };
    const bool isFaint = edge.polarity != EdgePolarity::Stroke && edge.contrast < minContrastShare * part.contrast();
    return isFaint || std::ranges::any_of(part.features, isSame);
}

bool isMostlyThere(const MeasuredFeature& feature)
{
    const Gauged& gauged = feature.gauged;
    if (!isClosed(gauged.outline))
        return gauged.form.coverage >= minOpenCoverage;
    return gauged.form.coverage >= minClosedCoverage &&
           std::abs(roughLengthOf(gauged.outline) / roughLengthOf(feature.placed) - 1) <= sizeTolerance;
}

FeatureState stateOf(const Feature& wanted, const MeasuredFeature& feature, bool isChecked, const Gauge& gauge)
{
    const Gauged& gauged = feature.gauged;
    if (gauge.visibleShare(gauged.outline) < (isClosed(gauged.outline) ? 1 : minVisibleShare))
        return FeatureState::OutOfView;
    if (!isMeasured(feature) || (!isChecked && !isMostlyThere(feature)))
        return FeatureState::Missing;
    if (wanted.polarity != EdgePolarity::Any && gauged.polarity != wanted.polarity)
        return FeatureState::WrongPolarity;
    if (wanted.isClear && isClosed(gauged.outline) &&
        (gauged.polarity == EdgePolarity::Stroke || gauge.obstructedShare(gauged) > maxObstructedShare))
        return FeatureState::Obstructed;
    return FeatureState::Found;
}

} // namespace

std::vector<Curve> MeasuredPart::foundOutlines() const
{
    std::vector<Curve> outlines;
    for (const MeasuredFeature& feature : features) {
        if (isMeasured(feature))
            outlines.push_back(feature.gauged.outline);
    }
    return outlines;
}

double MeasuredPart::contrast() const
{
    std::vector<double> contrasts;
    for (const MeasuredFeature& feature : features) {
        if (isMeasured(feature))
            contrasts.push_back(feature.gauged.contrast);
    }
    return medianOf(std::move(contrasts));
}

MeasuredPart measurePart(const Plan& plan, const Sighting& sighting, Gauge& gauge, const std::optional<PartPose>& known)
{
    std::vector<Curve> nominal(plan.features.size());
    std::ranges::transform(plan.features, nominal.begin(), outlineOf);
    MeasuredPart part{locate(plan, sighting, gauge), {}};
    if (known && !part.location.otherPart && (part.location.part == Presence::Absent || plan.isSymmetric))
        part.location = locateAt(*known, nominal, sighting.outlines, gauge.pixelSize());
    if (part.location.part == Presence::Absent)
        return part;

    std::vector<Curve> detected;
    part.features.resize(nominal.size());
    for (std::size_t f = 0; f < nominal.size(); ++f) {
        if (const std::optional<std::size_t> match = part.location.matches[f]) {
            part.features[f].detected = sighting.outlines[*match];
            part.features[f].gauged.outline = detected.emplace_back(
                partToMeasure(moved(nominal[f], motionOf(part.location.pose)), sighting.outlines[*match]));
        }
    }
    if (detected.empty())
        std::ranges::transform(nominal, std::back_inserter(detected),
                               [&](const Curve& one) { return moved(one, motionOf(part.location.pose)); });
    gauge.calibrateLight(detected);
    for (MeasuredFeature& feature : part.features) {
        if (feature.detected)
            feature.gauged = gauge.measure(feature.gauged.outline);
    }

    part.location.pose = gaugedPose(part, nominal, gauge.pixelSize());
    for (std::size_t f = 0; f < nominal.size(); ++f) {
        MeasuredFeature& feature = part.features[f];
        feature.placed = moved(nominal[f], motionOf(part.location.pose));
        if (!feature.detected) {
            const Gauged edge = gauge.measure(feature.placed);
            feature.gauged = isMistaken(edge, part, gauge.pixelSize()) ? Gauged{feature.placed, {}} : edge;
        }
        feature.state = stateOf(plan.features[f], feature, isChecked(plan, f), gauge);
    }
    return part;
}

} // namespace houghscope
