#include "core/parameters/param_rows.h"
#include "core/shapes/template/kind.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr int minSide = 8;
constexpr int maxSide = 4096;
constexpr std::size_t maxTemplates = 64;

/// NAME=FILE or NAME=png:..., or else a file, which gives its name.
Template parseTemplate(std::string_view text, const std::filesystem::path& folder)
{
    std::error_code ignored;
    const bool isBare = text.starts_with(StoredPicture::prefix);
    const std::size_t equals =
        isBare || std::filesystem::exists(folder / text, ignored) ? std::string_view::npos : text.find('=');
    const std::string_view source = equals == std::string_view::npos ? text : trimmed(text.substr(equals + 1));
    std::string name(trimmed(text.substr(0, equals)));
    if (equals == std::string_view::npos)
        name = isBare ? "template" : std::filesystem::path(text).stem().string();
    // It must come back the same from NAME=png:...
    std::ranges::replace(name, '=', '-');
    if (trimmed(name).empty())
        throw ParamError("give a name before =");

    Template one{std::string(trimmed(name)), StoredPicture::parse(source, folder)};
    const auto [width, height] = one.picture.size();
    const std::string size = "'" + name + "' is " + std::to_string(width) + " x " + std::to_string(height) + ", ";
    if (std::min(width, height) < minSide)
        throw ParamError(size + "too small to have an outline; it needs " + std::to_string(minSide) + " pixels a side");
    if (std::max(width, height) > maxSide)
        throw ParamError(size + "too large; crop it to one thing, within " + std::to_string(maxSide) +
                         " pixels a side");
    return one;
}

std::string formatTemplates(const Params& params)
{
    std::vector<std::string> parts;
    for (const Template& one : params.of<Match>().templates)
        parts.push_back(one.name + "=" + one.picture.text());
    return joined(parts, ";");
}

/// One number stands for both ends.
template <typename Field>
ParamSpec intervalRow(const rows::About& about, ParamRange range, bool wraps, Field field)
{
    return rows::text(
        about,
        [field](const Params& params) {
            return formatNumber(field(params).from) + ":" + formatNumber(field(params).to);
        },
        [=](Params& params, std::string_view value) {
            const auto ends = split(value, ':');
            if (ends.empty() || ends.size() > 2)
                throw ParamError("'" + std::string(value) + "' is not a range, MIN:MAX");
            const Interval interval{parseInRange(ends.front(), range, false), parseInRange(ends.back(), range, false)};
            if (interval.from > interval.to && !wraps)
                throw ParamError("'" + std::string(value) + "' runs backwards; swap its ends");
            field(params) = interval;
        });
}

} // namespace

std::vector<Template> parseTemplates(std::string_view text, const std::filesystem::path& folder)
{
    std::vector<std::string_view> parts = split(text, ';');
    std::erase(parts, "");
    if (parts.size() > maxTemplates)
        throw ParamError("give at most " + std::to_string(maxTemplates) + " templates");
    std::vector<Template> templates(parts.size());
    std::ranges::transform(parts, templates.begin(),
                           [&](std::string_view part) { return parseTemplate(part, folder); });
    return templates;
}

std::vector<ParamSpec> TemplateKind::parameters() const
{
    using namespace rows;
    return {
        text({"template", "Templates", title, "",
              "Pictures of the things to find, as FILE or NAME=FILE, joined by semicolons. The transparent pixels of a "
              "PNG are not part of it. Without find, only templates are looked for."},
             formatTemplates,
             [](Params& params, std::string_view value) { params.of<Match>().templates = parseTemplates(value); }),
        number({"template-score", "Score", title, "", "The share of a template's outline that must have an edge."},
               {0.3, 1, 0.01, 1}, KIND_FIELD(Match, score)),
        intervalRow(
            {"template-scale", "Scales", title, "",
             "The sizes to look for, as MIN:MAX times the template's, from 0.2 to 5. A wider range takes longer."},
            {0.2, 5}, false, KIND_FIELD(Match, scales)),
        intervalRow({"template-angles", "Angles", title, "°",
                     "The turns to look for, from +x towards +y, as FROM:TO, such as -30:30."},
                    {-360, 360}, true, KIND_FIELD(Match, angles)),
        number({"max-templates", "Most matches", title, "", "Keeps the surest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, KIND_FIELD(Match, maxCount)),
    };
}

} // namespace houghscope
