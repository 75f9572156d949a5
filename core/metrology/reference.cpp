#include "core/metrology/reference.h"

#include "core/calibration.h"
#include "core/error.h"
#include "core/frame_colours.h"
#include "core/gauge/statistics.h"
#include "core/geometry/edge_index.h"
#include "core/kind.h"
#include "core/measuring.h"
#include "core/metrology/foreground.h"
#include "core/metrology/measured_part.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

/// As shares of the part's contrast: an edge this strong must have its like in the other picture, where one this faint
/// will do. In between, light decides what shows.
constexpr double strongShare = 0.5;
constexpr double faintShare = 0.15;
/// Of a change, in pixels.
constexpr std::size_t minChangeLength = 6;
constexpr double scaleRange = 0.02;
constexpr int maxTemplateSide = 4096;

std::vector<EdgePoint> searchedEdges(Pipeline& pipeline, const Homography& toSearched)
{
    std::vector<EdgePoint> edges = pipeline.edgePoints();
    for (EdgePoint& edge : edges)
        edge = projected(edge, toSearched);
    return edges;
}

template <typename Test>
std::vector<EdgePoint> filtered(const std::vector<EdgePoint>& edges, const Test& test)
{
    std::vector<EdgePoint> kept;
    std::ranges::copy_if(edges, std::back_inserter(kept), test);
    return kept;
}

/// An outline may stray as far as the checks let a feature, in pixels, but by no more than a hundredth of the part.
double toleranceOf(const Plan& plan, double pixelSize, double partSize)
{
    constexpr double maxShare = 0.01;
    double allowed = 0;
    for (const Check& check : plan.checks) {
        if (check.quantity != Quantity::Angle && check.max && (check.min || isDeviation(check.quantity)))
            allowed = std::max(allowed, (*check.max - check.min.value_or(0)) / 2 / pixelSize);
    }
    return std::max(sameOutline, std::min(allowed, maxShare * partSize));
}

/// For a plan without features.
Inspection outlinedPart(std::span<const Match> matches, const PartPose& pose, const Result& result)
{
    if (matches.empty())
        return {};
    const Match& match = matches.front();
    Inspection inspection{
        matches.size() > 1 ? Presence::Ambiguous : Presence::Found, pose, {}, {}, matches.size() == 1};
    inspection.bounds = Circle{match.centre, match.radius};
    const std::vector<EdgePoint> outline = pointsOf(chainsOf(match, result.resolved, result.frame.size));
    const Gauge gauge(result);
    inspection.isInView =
        std::ranges::all_of(outline, [&](const EdgePoint& point) { return gauge.levelAt(point.position).has_value(); });
    if (matches.size() > 1)
        inspection.otherPart = matches[1].centre;
    return inspection;
}

} // namespace

void ReferenceCheck::findBody(Reference& reference, const Analysis& analysis)
{
    const Result& result = analysis.result;
    Gauge gauge(result);
    const MeasuredPart part = measurePart(reference.plan, Sighting(analysis, gauge), gauge);
    if (!reference.plan.features.empty() && part.location.part != Presence::Found)
        throw ParamError("reference: the plan's part is not found in it; give a picture of one good part, taken as the "
                         "others are");
    reference.pose = part.location.pose;
    reference.toReal = gauge.toReal() * reference.toPicture;

    const Foreground foreground(result, gauge, part.contrast());
    reference.margin = 2 * foreground.step() + 2 * sameOutline;
    std::vector<Curve> outlines = part.foundOutlines();
    if (const std::optional<std::size_t> holder = foreground.holderOf(outlines)) {
        reference.body = foreground.hullOf(*holder);
        reference.isCutOff = foreground.isCutOff(*holder);
    } else if (outlines.empty()) {
        const std::optional<Circle> object = foreground.largestObject(0);
        const Point corner{result.frame.size.width / 2.0, result.frame.size.height / 2.0};
        const Circle bounds = object.value_or(Circle{corner, length(corner)});
        outlines = {projected(EllipticArc{bounds.centre, bounds.radius}, gauge.toReal())};
        reference.isCutOff = !object;
    }
    constexpr int steps = 32;
    for (const Curve& outline : outlines) {
        for (int step = 0; step <= steps; ++step)
            reference.body.add(gauge.toPicture(pointOn(outline, 1.0 * step / steps).position));
    }
}

ReferenceCheck::Reference ReferenceCheck::learn(const Plan& plan, const Frame& like)
{
    Frame frame = frameOf(plan.reference.value_or(StoredPicture()).pixels());
    frame.source = like.source;
    frame.isMirrored = like.isMirrored;
    Reference reference;
    reference.plan = plan;
    reference.isMirrored = like.isMirrored;
    Params params = plan.params;
    params.track = false;
    params.levels = {};
    Analysis analysis{m_pipeline.run(frame, params), {}, {}};
    for (const Candidate& candidate : analysis.result.kept)
        analysis.detections.push_back({candidate, {}, 0, {}, {}});
    const Warp warp = searchingWarp(analysis.result.resolved, frame.size);
    reference.frame = warp.size;
    reference.toPicture = warp.fromPicture.inverse();
    findBody(reference, analysis);

    reference.edges = searchedEdges(m_pipeline, warp.fromPicture);
    std::vector<EdgePoint> own =
        filtered(reference.edges, [&](const EdgePoint& edge) { return reference.holds(edge.position); });
    if (own.empty())
        throw ParamError("reference: the picture is blank; give one of a good part");
    // Grain may outnumber the outline's edges, but seldom by ten to one.
    std::vector<double> heights(own.size());
    std::ranges::transform(own, heights.begin(), &EdgePoint::height);
    reference.contrast = quantileOf(heights, 0.9);

    std::vector<Point> extent;
    for (const EdgePoint& edge : own) {
        if (edge.height >= strongShare * reference.contrast)
            extent.push_back(reference.toPicture(edge.position));
    }
    Warp crop = croppedWarp(warp, extent, reference.margin);
    crop.size = {std::min(crop.size.width, maxTemplateSide), std::min(crop.size.height, maxTemplateSide)};
    const Homography fromCrop = warp.fromPicture * crop.fromPicture.inverse();
    Plane<Rgba> pixels = warpedPicture(frame, crop);
    for (int y = 0, i = 0; y < crop.size.height; ++y) {
        for (int x = 0; x < crop.size.width; ++x, ++i)
            pixels.values[i].alpha =
                pixels.values[i].alpha > 0 && reference.holds(fromCrop({1.0 * x, 1.0 * y})) ? 255 : maskedAlpha;
    }
    reference.middle = fromCrop({(crop.size.width - 1) / 2.0, (crop.size.height - 1) / 2.0});
    reference.search = plan.params;
    reference.search.track = false;
    reference.search.find = kindSet<Match>;
    reference.search.derive = {};
    reference.search.significance = {};
    reference.search.of<Match>() = {};
    reference.search.of<Match>().templates = {{"reference", StoredPicture(pixels)}};
    reference.search.of<Match>().scales = {1 - scaleRange, 1 + scaleRange};
    return reference;
}

/// `motion` takes the reference onto the part, and `seen` are the edges of the searched picture.
std::vector<OutlineChange> ReferenceCheck::changesOf(const Reference& reference, const Homography& motion,
                                                     const std::vector<EdgePoint>& seen, const Result& result)
{
    const Gauge gauge(result);
    const Homography toPicture = searchingWarp(result.resolved, result.frame.size).fromPicture.inverse() * motion;
    const Homography back = motion.inverse();
    std::vector<EdgePoint> own(seen.size());
    std::ranges::transform(seen, own.begin(), [&](const EdgePoint& edge) { return projected(edge, back); });
    const auto isOnPart = [&](const EdgePoint& edge) { return reference.holds(edge.position); };
    const double tolerance =
        toleranceOf(reference.plan, reference.toReal.scaleAt(reference.middle), 2 * reference.body.bounds().radius);

    // The part's own contrast is that of the edges which the two share.
    const std::vector<EdgePoint> expected = filtered(reference.edges, [&](const EdgePoint& edge) {
        return edge.height >= strongShare * reference.contrast && isOnPart(edge) &&
               (!reference.isCutOff || gauge.levelAt(toPicture(edge.position)));
    });
    const EdgeIndex expectedIndex(expected, reference.frame);
    std::vector<double> heights;
    for (const EdgePoint& edge : own) {
        if (expectedIndex.hasEdgeAlong(edge, tolerance))
            heights.push_back(edge.height);
    }
    const double contrast = quantileOf(heights, 0.75);

    std::vector<OutlineChange> changes;
    const auto compare = [&](bool isGained, const std::vector<EdgePoint>& strong, const std::vector<EdgePoint>& other,
                             double otherContrast) {
        const std::vector<EdgePoint> shown =
            filtered(other, [&](const EdgePoint& edge) { return edge.height >= faintShare * otherContrast; });
        const EdgeIndex index(shown, reference.frame);
        const std::vector<EdgePoint> alone =
            filtered(strong, [&](const EdgePoint& edge) { return !index.hasEdgeAlong(edge, tolerance); });
        for (const EdgeChain& chain : EdgeIndex(alone, reference.frame).chains(minChangeLength)) {
            changes.push_back({isGained, {}});
            for (const EdgePoint& edge : chain)
                changes.back().polyline.push_back(toPicture(edge.position));
        }
    };
    const auto isNew = [&](const EdgePoint& edge) {
        const auto [x, y] = edge.position;
        return edge.height >= strongShare * contrast && isOnPart(edge) &&
               std::min({x, y, reference.frame.width - 1 - x, reference.frame.height - 1 - y}) > tolerance;
    };
    compare(true, filtered(own, isNew), reference.edges, reference.contrast);
    compare(false, expected, own, contrast);
    std::ranges::stable_sort(changes, std::greater{},
                             [](const OutlineChange& change) { return change.polyline.size(); });
    return changes;
}

Inspection ReferenceCheck::inspect(const Analysis& analysis, const Plan& plan)
{
    const Frame& frame = analysis.result.frame;
    if (!m_reference || m_reference->plan != plan || m_reference->isMirrored != frame.isMirrored)
        m_reference = learn(plan, frame);
    const Reference& reference = *m_reference;
    const Result found = m_pipeline.run(frame, reference.search);
    const Homography toSearched = searchingWarp(found.resolved, frame.size).fromPicture;
    const Homography toReal = Gauge(found).toReal() * toSearched.inverse();
    const Homography fromPart = reference.toReal.inverse() * motionOf(reference.pose);

    const std::vector<Match> matches = found.shapes<Match>();
    std::optional<Homography> motion;
    std::optional<PartPose> pose;
    if (!matches.empty()) {
        const auto match = std::get<Match>(kindOf(matches.front()).mapped(matches.front(), toSearched));
        motion = Homography::similarity(match.scale, match.angleDeg, match.centre) *
                 Homography::similarity(1, 0, -1 * reference.middle);
        const Homography placed = toReal * *motion * fromPart;
        const Point axis = placed.step({}, {1, 0});
        pose = {placed({}), toDegrees(std::atan2(axis.y, axis.x))};
    }

    Inspection inspection = plan.features.empty() ? outlinedPart(matches, pose.value_or(PartPose()), found)
                                                  : houghscope::inspect(analysis, plan, pose);
    if (inspection.part != Presence::Found)
        return inspection;
    // A part too damaged to match is still shown where it differs.
    inspection.changes =
        changesOf(reference, motion.value_or(toReal.inverse() * motionOf(inspection.pose) * fromPart.inverse()),
                  searchedEdges(m_pipeline, toSearched), found);
    inspection.passes = inspection.passes && inspection.changes.empty();
    return inspection;
}

} // namespace houghscope
