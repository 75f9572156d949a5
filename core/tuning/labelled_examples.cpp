#include "core/error.h"
#include "core/kind_tuning.h"
#include "core/labels.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace houghscope {
namespace {

/// How many names two paths have in common at their ends.
std::ptrdiff_t sharedEnding(std::string_view a, std::string_view b)
{
    const auto namesOf = [](std::string_view text) {
        const std::filesystem::path path = std::filesystem::path(text).lexically_normal();
        std::vector<std::filesystem::path> names(path.begin(), path.end());
        std::ranges::reverse(names);
        return names;
    };
    const auto first = namesOf(a);
    return std::ranges::mismatch(first, namesOf(b)).in1 - first.begin();
}

[[noreturn]] void refuseBlank(const LabelRow& row, const std::string& column)
{
    throw ParamError("line " + std::to_string(row.line) + ": the other rows are of several " + column +
                     "s, so this one needs its " + column + " too");
}

void keepSource(std::vector<LabelRow>& rows, std::string_view path)
{
    std::map<std::string, std::ptrdiff_t> likeness;
    for (const LabelRow& row : rows) {
        if (!row.source.empty() && !likeness.contains(row.source))
            likeness[row.source] = sharedEnding(row.source, path);
    }
    // A column of that name may hold something other than files.
    const auto isPath = [](const auto& entry) { return entry.first.find_first_of("./") != std::string::npos; };
    if (likeness.size() < 2 || std::ranges::none_of(likeness, isPath))
        return;
    if (const auto blank = std::ranges::find(rows, "", &LabelRow::source); blank != rows.end())
        refuseBlank(*blank, "source");
    const auto count = [](const auto& entry) { return entry.second; };
    const auto best = std::ranges::max_element(likeness, {}, count);
    if (best->second == 0 || std::ranges::count(likeness, best->second, count) > 1)
        throw ParamError("its rows are of " + std::to_string(likeness.size()) + " sources, and none is plainly " +
                         std::filesystem::path(path).filename().string() + "; keep only that picture's rows");
    std::erase_if(rows, [&](const LabelRow& row) { return row.source != best->first; });
}

bool touches(const Curve& outline, Size frame)
{
    constexpr int steps = 1024;
    for (int step = 0; step <= steps; ++step) {
        const auto [x, y] = pointOn(outline, 1.0 * step / steps).position;
        if (x > -1 && y > -1 && x < frame.width && y < frame.height)
            return true;
    }
    return false;
}

std::optional<Example> exampleOf(const LabelRow& row, Size frame, const Params& params)
{
    if (const Kind& kind = kindOf(row.shape); &kind.tuning().drawnAs() != &kind)
        return exampleOfDetection(row.shape, frame);
    const Example example = row.kind ? Example(*row.kind, row.shape) : exampleOf(row.shape, params);
    return touches(outlineOf(example), frame) ? std::optional(example) : std::nullopt;
}

} // namespace

std::map<std::int64_t, std::vector<LabelRow>> labelsByFrame(std::vector<LabelRow> rows, std::string_view path,
                                                            bool hasFrames)
{
    keepSource(rows, path);
    std::set<std::int64_t> frames;
    for (const LabelRow& row : rows) {
        if (row.frame)
            frames.insert(*row.frame);
    }
    if (frames.size() < 2)
        return {{hasFrames && !frames.empty() ? *frames.begin() : anyFrame, std::move(rows)}};
    if (!hasFrames)
        throw ParamError("its rows are of " + std::to_string(frames.size()) +
                         " frames, and the picture has one; keep only that frame's rows");
    std::map<std::int64_t, std::vector<LabelRow>> byFrame;
    for (LabelRow& row : rows) {
        if (!row.frame)
            refuseBlank(row, "frame");
        byFrame[*row.frame].push_back(std::move(row));
    }
    return byFrame;
}

LabelledExamples examplesOf(std::span<const LabelRow> rows, Size frame, const Params& params)
{
    LabelledExamples examples;
    std::vector<int> outside;
    for (const LabelRow& row : rows) {
        if (const auto example = exampleOf(row, frame, params))
            examples.wanted.push_back(*example);
        else
            outside.push_back(row.line);
    }
    if (outside.empty())
        return examples;
    const std::string where =
        " wholly outside the picture of " + std::to_string(frame.width) + " x " + std::to_string(frame.height);
    if (examples.wanted.empty())
        throw ParamError("every label lies" + where + "; give pixels of the upright, full-size picture");
    examples.warning = "leaving out " + std::to_string(outside.size()) + where + ", the first on line " +
                       std::to_string(outside.front());
    return examples;
}

} // namespace houghscope
