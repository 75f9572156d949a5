#pragma once

#include "core/shape.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

class Kind;

/// The shapes wanted in one picture, each as it is drawn: a circle has only its centre and radius, and a line is
/// labelled as a segment.
using Labels = std::vector<Shape>;

/// A shape in a file of labels, with what else its row says.
struct LabelRow {
    Shape shape;
    const Kind* kind = nullptr; ///< If the row names one.
    std::string source;
    std::optional<std::int64_t> frame;
    int line = 0;
};

/// Reads CSV in UTF-8, with the columns x,y,r or x1,y1,x2,y2, or as `detect` writes it. Throws ParamError, naming the
/// line.
std::vector<LabelRow> parseLabels(std::string_view csv);
std::string formatLabels(const Labels& labels);

} // namespace houghscope
