#pragma once

#include "core/shape.h"

#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// The shapes wanted in one picture, each as it is drawn: a circle has only its centre and radius, and a line is
/// labelled as a segment.
using Labels = std::vector<Shape>;

/// Reads CSV in UTF-8, with the columns x,y,r or x1,y1,x2,y2 or both. Throws ParamError, naming the line.
Labels parseLabels(std::string_view csv);
std::string formatLabels(const Labels& labels);

} // namespace houghscope
