// The first byte picks the parser: f for flags, one to a line, p for a preset, l for labels, c for a camera's
// calibration, i for an inspection plan, w for saved work. Whatever is accepted must survive being saved and read
// again.

#include "app/cli/arguments.h"
#include "app/cli/detect_options.h"
#include "core/kind.h"
#include "core/labels.h"
#include "core/lens.h"
#include "core/preset.h"
#include "core/work.h"

#include <cmath>

using namespace houghscope;

namespace {

void require(bool condition)
{
    if (!condition)
        std::abort();
}

/// An Error that leaves this would be taken for a refusal of the input.
void checkSaving(const Params& params) noexcept // NOLINT(bugprone-exception-escape): that is the finding.
{
    require(parsePreset(formatPreset(params)) == params);
    const double size = Scale(params.scale.references).pixelSize({100, 100});
    require(std::isfinite(size) && size > 0);
}

void checkSaving(const std::vector<LabelRow>& rows) noexcept // NOLINT(bugprone-exception-escape): likewise.
{
    Labels labels(rows.size());
    std::ranges::transform(rows, labels.begin(), &LabelRow::shape);
    std::erase_if(labels, [](const Shape& shape) { return kindOf(shape).isUnbounded; }); // Saved as segments.
    require(parseLabels(formatLabels(labels)).size() == labels.size());
}

void checkSaving(const Lens& lens) noexcept // NOLINT(bugprone-exception-escape): likewise.
{
    require(parseLens(formatLens({lens})).model == lens);
}

void checkSaving(const Plan& plan) noexcept // NOLINT(bugprone-exception-escape): likewise.
{
    require(parsePlan(formatPlan(plan)) == plan);
}

void checkSaving(const Work& work) noexcept // NOLINT(bugprone-exception-escape): likewise.
{
    require(parseWork(formatWork(work)) == work);
}

void parseFlags(const QString& text)
{
    const Arguments arguments(text.split('\n'));
    if (!arguments.has("preset")) // It would read a file.
        checkSaving(arguments.command().name == "detect" ? detectOptions(arguments).params : arguments.params());
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    const QString text = QString::fromUtf8(data, static_cast<qsizetype>(size));
    try {
        if (text.startsWith('f'))
            parseFlags(text.mid(1));
        else if (text.startsWith('p'))
            checkSaving(parsePreset({data + 1, size - 1}));
        else if (text.startsWith('l'))
            checkSaving(parseLabels({data + 1, size - 1}));
        else if (text.startsWith('c'))
            checkSaving(parseLensFile({data + 1, size - 1}));
        else if (text.startsWith('i'))
            checkSaving(parsePlan({data + 1, size - 1}));
        else if (text.startsWith('w'))
            checkSaving(parseWork({data + 1, size - 1}));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
