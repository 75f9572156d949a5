#pragma once

#include "core/analyzer.h"

namespace houghscope {

struct Dimension;

/// Something to measure on one picture or video: between shapes, or between the points of a ruler or protractor.
struct Relation {
    std::optional<Quantity> quantity; ///< Without one, where the shapes cross.
    std::vector<Detection> shapes;
    std::vector<Point> points;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::string source = {}; ///< The picture, video, folder or camera that it was kept on.

    bool operator==(const Relation&) const = default;
};

/// Moves the shapes on to what has become of them: by their identities if tracked, and otherwise by their places.
/// False if one is not in this analysis.
bool follow(std::vector<Detection>& shapes, const Analysis& analysis);

/// All that makes sense for one shape or two, the likeliest first.
std::vector<Relation> relationsOf(const std::vector<Detection>& shapes, const Result& result);

/// Of shapes that are in this result.
std::optional<Measurement> measure(const Relation& relation, const Result& result);
/// One, except for shapes that cross more than once.
std::vector<Dimension> dimensionsOf(const Relation& relation, const Result& result);

} // namespace houghscope
