#pragma once

#include "core/formats/labels.h"
#include "core/tuning/example.h"

#include <map>

namespace houghscope {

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
