#include "ui/overlay/overlay.h"

#include "core/geometry/clipping.h"
#include "core/shapes/kind.h"
#include "ui/overlay/captions.h"

#include <QStringList>

namespace houghscope {

OverlayItem overlayItem(const Shape& shape, const Result& result)
{
    OverlayItem item{shape, {}, {}, {}};
    const Kind& kind = kindOf(shape);
    const std::optional<Curve> outline = kind.outline(shape, result.frame.size);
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
        QStringList words;
        if (detection.track) {
            words << QString("#%1").arg(detection.number);
            item.trail = detection.track->trail;
        }
        if (detection.realSize && std::holds_alternative<EllipticArc>(item.curves.front()))
            words << sizeLabel(detection, result.params.scale);
        item.label = words.join("  ");
    }
    return overlay;
}

} // namespace houghscope
