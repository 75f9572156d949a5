#include "app/window/measuring/relation.h"

#include "core/calibration.h"
#include "core/detections.h"
#include "core/measuring.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/dimensions.h"

#include <algorithm>

namespace houghscope {

bool follow(std::vector<Detection>& shapes, const Analysis& analysis)
{
    bool isWhole = true;
    for (Detection& shape : shapes) {
        const Detection* found = followed(shape, analysis);
        if (found != nullptr)
            shape = *found;
        isWhole = isWhole && found != nullptr;
    }
    return isWhole;
}

std::vector<Relation> relationsOf(const std::vector<Detection>& shapes, const Result& result)
{
    std::vector<Relation> relations;
    for (const Quantity quantity : usefulQuantities(shapes, result))
        relations.push_back({quantity, shapes, {}});
    if (shapes.size() == 2 && !crossingsOf(shapes[0], shapes[1], result).empty())
        relations.push_back({{}, shapes, {}});
    return relations;
}

std::optional<Measurement> measure(const Relation& relation, const Result& result)
{
    return relation.quantity ? measure(*relation.quantity, relation.shapes, relation.points, result) : std::nullopt;
}

std::vector<Dimension> dimensionsOf(const Relation& relation, const Result& result)
{
    const ScaleParams& scale = result.resolved.scale;
    if (relation.quantity) {
        const std::optional<Measurement> measured = measure(relation, result);
        if (!measured)
            return {};
        return {{measured->span, measured->vertex, valueText(*relation.quantity, *measured, scale)}};
    }
    // Only a plane has real coordinates.
    const bool isReal = !scale.plane.empty();
    std::vector<Dimension> marks;
    for (const Point point : crossingsOf(relation.shapes.at(0), relation.shapes.at(1), result)) {
        const Point shown = isReal ? fitPlane(scale.plane)(point) : point;
        marks.push_back(
            {{point, point},
             {},
             QString("%1, %2 ").arg(shown.x, 0, 'f', 2).arg(shown.y, 0, 'f', 2) + (isReal ? sizeUnit(scale) : "px")});
    }
    return marks;
}

} // namespace houghscope
