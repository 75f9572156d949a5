#pragma once

#include "core/geometry.h"
#include "core/shapes/kind_params.h"
#include "core/stored_picture.h"

#include <memory>
#include <string>
#include <vector>

namespace houghscope {

struct Params;

/// A place where a template is found. The middle of its picture lies at `centre`, and it is turned and scaled about
/// that point.
struct Match {
    Point centre;
    double angleDeg = 0; ///< From 0 up to 360.
    double scale = 1;
    double radius = 0; ///< Of the circle about the centre that holds its outline.
    double score = 0;  ///< The share of the outline that has an edge.
    double length = 0; ///< Between the two points of the outline that are farthest apart.
    int model = -1;    ///< The template's place in the parameter; -1 if a person added the match.

    bool operator==(const Match&) const = default;
};

/// A picture of the thing to find. Pixels that are more than half transparent are not part of it.
struct Template {
    std::string name;
    StoredPicture picture;

    bool operator==(const Template&) const = default;
};

/// Masks a pixel. Where alpha is 0 instead, and little else is left, the cut itself is taken for the outline.
inline constexpr std::uint8_t maskedAlpha = 64;

/// What was learnt of a template, in its own pixels from the middle of its picture.
struct LearntOutline {
    std::vector<EdgeChain> chains;
    Point hub;                 ///< The middle of the outline's bounding box, for which edges vote.
    std::vector<Point> inside; ///< Spread evenly over what the outline spans.
    double area = 0;           ///< Of that.
};

struct Interval {
    double from = 0;
    double to = 0;

    bool operator==(const Interval&) const = default;
};

template <>
struct KindParams<Match> {
    std::vector<Template> templates;
    Interval scales{0.9, 1.1};
    Interval angles{0, 360};
    Auto<double> score = std::nullopt;
    int maxCount = 2000;
    /// Only in Result::resolved, where it has an entry for each template.
    std::vector<std::shared_ptr<const LearntOutline>> outlines;

    bool operator==(const KindParams&) const = default;
};

const Kind& kindOf(const Match& match);

/// Reads files' names, or what formatPreset() writes, joined by `;`. Throws ParamError.
std::vector<Template> parseTemplates(std::string_view text, const std::filesystem::path& folder = {});

/// Of its template; empty if it has none.
std::string templateName(const Match& match, const Params& params);

/// Null if it has no template.
const LearntOutline* learntOutlineOf(const Match& match, const Params& resolved);

/// Its template's outline, where it lies in the result's picture.
std::vector<EdgeChain> chainsOf(const Match& match, const Params& resolved, Size frame);

} // namespace houghscope
