#pragma once

#include "core/example.h"
#include "core/shape.h"

#include <cstdint>
#include <map>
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

/// The key of labels that name no frame, or whose picture has only one.
inline constexpr std::int64_t anyFrame = -1;

/// The rows about the file at `path`, by frame. Rows of a single source serve whatever its name, so that files can be
/// renamed. Throws ParamError where it is not clear which rows are meant.
std::map<std::int64_t, std::vector<LabelRow>> labelsByFrame(std::vector<LabelRow> rows, std::string_view path,
                                                            bool hasFrames);

struct LabelledExamples {
    std::vector<Example> wanted;
    std::string warning; ///< About labels that were left out, or empty.
};

/// Leaves out those that lie wholly outside the frame. Throws ParamError if all do.
LabelledExamples examplesOf(std::span<const LabelRow> rows, Size frame, const Params& params);

} // namespace houghscope
