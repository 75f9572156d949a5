#include "ui/overlay/overlay.h"

#include "core/calibration.h"
#include "core/kind.h"
#include "core/region.h"
#include "ui/overlay/captions.h"

#include <QStringList>

#include <utility>

namespace houghscope {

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
    return item;
}

Overlay exportOverlay(const Analysis& analysis)
{
    const Result& result = analysis.result;
    Overlay overlay{result.frame.size, result.params.regions, {}};
    for (const Detection& detection : analysis.detections) {
        OverlayItem& item = overlay.items.emplace_back(overlayItem(detection.shape, result));
        if (detection.extent)
            item.keepBold({&*detection.extent, 1});
        QStringList words;
        if (detection.track) {
            words << QString("#%1").arg(detection.number);
            item.trail = detection.track->trail;
        }
        if (detection.realSize && !analysis.inspection && std::holds_alternative<EllipticArc>(item.curves.front()))
            words << sizeLabel(detection, result.resolved.scale);
        item.label = words.join("  ");
    }
    if (analysis.inspection)
        overlay.add(*analysis.inspection, result.resolved.scale);
    return overlay;
}

} // namespace houghscope
