#include "ui/overlay/overlay.h"

#include "core/calibration.h"
#include "core/kind.h"
#include "core/region.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/overlay/to_qt.h"

#include <QStringList>

#include <utility>

namespace houghscope {

namespace {

/// Douglas and Peucker's simplification: a pen takes long over every pixel of hundreds of outlines.
void lineAlong(QPainterPath& path, std::span<const EdgePoint> chain)
{
    constexpr double tolerance = 0.4;
    while (chain.size() > 1) {
        std::span<const EdgePoint> part = chain;
        for (bool isStraight = false; !isStraight;) {
            const Segment chord{part.front().position, part.back().position};
            const auto away = [&](const EdgePoint& point) {
                return length(point.position -
                              (chord.from == chord.to ? chord.from : nearestOn(chord, point.position)));
            };
            const auto farthest = std::ranges::max_element(part, {}, away);
            isStraight = part.size() == 2 || away(*farthest) <= tolerance;
            part = isStraight ? part : part.first(farthest - part.begin() + 1);
        }
        path.lineTo(toQt(part.back().position));
        chain = chain.subspan(part.size() - 1);
    }
}

} // namespace

QPainterPath chainsPath(std::span<const EdgeChain> chains)
{
    constexpr double closingGap = 2.5;
    QPainterPath path;
    for (const EdgeChain& chain : chains) {
        path.moveTo(toQt(chain.front().position));
        lineAlong(path, chain);
        if (distance(chain.front().position, chain.back().position) <
            closingGap * distance(chain[0].position, chain[1].position))
            path.closeSubpath();
    }
    return path;
}

void OverlayItem::keepBold(std::span<const Segment> spans)
{
    for (const Curve& curve : std::exchange(curves, {})) {
        const Segment& whole = course.emplace_back(std::get<Segment>(curve));
        for (const Segment& span : spans) {
            if (const Segment part{nearestOn(whole, span.from), nearestOn(whole, span.to)}; lengthOf(part) > 0)
                curves.emplace_back(part);
        }
    }
}

void Overlay::add(const Inspection& inspection, const ScaleParams& scale)
{
    std::ranges::move(dimensionsOf(inspection, scale), std::back_inserter(dimensions));
    verdict = verdictText(inspection);
    grade = gradeOf(inspection);
    for (const OutlineChange& change : inspection.isWaiting ? std::vector<OutlineChange>() : inspection.changes) {
        Stroke& stroke =
            strokes.emplace_back(Stroke{QPainterPath(toQt(change.polyline.front())), gradeColor(Grade::Fail)});
        for (const Point point : change.polyline)
            stroke.path.lineTo(toQt(point));
        constexpr std::size_t maxLabelled = 4;
        if (strokes.size() <= maxLabelled)
            points.push_back({change.polyline.at(change.polyline.size() / 2),
                              change.isGained ? "✗ not in the reference" : "✗ missing", stroke.color});
    }
}

OverlayItem overlayItem(const Shape& shape, const Result& result)
{
    OverlayItem item{shape, {}, {}, {}};
    const Kind& kind = kindOf(shape);
    std::optional<Curve> outline = kind.outline(shape, result.frame.size);
    if (const auto& marks = result.resolved.scale.plane; !marks.empty() && !kind.isUnbounded) {
        const Homography toWorld = fitPlane(marks);
        if (const auto real = kind.outline(kind.mapped(shape, toWorld), {}))
            outline = projected(*real, toWorld.inverse());
    }
    if (outline && kind.isUnbounded)
        std::ranges::copy(clipToRegions(std::get<Segment>(*outline), result.params.regions),
                          std::back_inserter(item.curves));
    else if (outline)
        item.curves = {*outline};
    if (const auto* match = std::get_if<Match>(&shape))
        item.outline = chainsPath(chainsOf(*match, result.resolved, result.frame.size));
    return item;
}

OverlayItem overlayItem(const Detection& detection, const Result& result)
{
    OverlayItem item = overlayItem(detection.shape, result);
    if (const std::optional<Appearance>& look = detection.appearance)
        item.color = classColor(look->className, look->classIndex);
    else if (const auto* match = std::get_if<Match>(&detection.shape); match != nullptr && match->model > 0)
        item.color = classColor({}, match->model - 1);
    return item;
}

QString sortOf(const Detection& detection, const Params& params)
{
    if (detection.appearance)
        return detection.appearance->className == otherClass ? "" : toQt(detection.appearance->className);
    const auto* match = std::get_if<Match>(&detection.shape);
    return match != nullptr && params.of<Match>().templates.size() > 1 ? toQt(templateName(*match, params)) : "";
}

Overlay exportOverlay(const Analysis& analysis)
{
    const Result& result = analysis.result;
    Overlay overlay{result.frame.size, result.params.regions, {}};
    for (const Detection& detection : analysis.detections) {
        OverlayItem& item = overlay.items.emplace_back(overlayItem(detection, result));
        if (detection.extent)
            item.keepBold({&*detection.extent, 1});
        QStringList words{sortOf(detection, result.params)};
        if (detection.track) {
            words << QString("#%1").arg(detection.number);
            item.trail = detection.track->trail;
        }
        if (detection.realSize && !analysis.inspection && std::holds_alternative<EllipticArc>(item.curves.front()))
            words << sizeLabel(detection, result.resolved.scale);
        item.label = words.join("  ").trimmed();
    }
    addAnswers(overlay, analysis);
    if (analysis.inspection)
        overlay.add(*analysis.inspection, result.resolved.scale);
    return overlay;
}

} // namespace houghscope
