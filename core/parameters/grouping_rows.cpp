#include "core/parameters/param_rows.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace houghscope {
namespace {

constexpr ParamRange anyCoordinate{-1e6, 1e6};

bool isOff(std::string_view value)
{
    return trimmed(value).empty() || lowerCase(std::string(trimmed(value))) == "off";
}

std::uint32_t parseColour(std::string_view text)
{
    std::uint32_t colour = 0;
    const char* const end = std::to_address(text.end());
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, colour, 16).ptr != end)
        throw ParamError("'" + std::string(text) + "' is not a colour such as #b87333");
    return colour;
}

ClassExample parseExample(std::string_view text)
{
    const std::size_t equals = text.rfind('=');
    const auto parts = split(text.substr(equals + 1), ':');
    if (equals == std::string_view::npos || parts.size() < 2 || parts.size() > 3)
        throw ParamError("'" + std::string(text) + "' is not auto, off or NAME=SIZE:#RRGGBB:VALUE");
    const bool isInPixels = parts[0].ends_with("px");
    return {checkedName(text.substr(0, equals)),
            parts.size() == 3 ? std::optional(parseInRange(parts[2], {-1e12, 1e12}, false)) : std::nullopt,
            parseInRange(parts[0].substr(0, parts[0].size() - (isInPixels ? 2 : 0)), {1e-12, 1e12}, false), isInPixels,
            parseColour(parts[1])};
}

void parseClasses(Params& params, std::string_view value)
{
    constexpr std::size_t maxExamples = 500;
    ClassParams classes;
    for (const std::string_view part : split(value, ';')) {
        if (isOff(part) || rows::isAuto(part))
            classes = part.empty() ? classes : ClassParams{rows::isAuto(part), {}};
        else
            classes.examples.push_back(parseExample(part));
        if (classes.examples.size() > maxExamples)
            throw ParamError("give at most " + std::to_string(maxExamples) + " examples");
    }
    for (const ClassExample& example : classes.examples) {
        if (std::ranges::find(classes.examples, example.name, &ClassExample::name)->value != example.value)
            throw ParamError("the examples of '" + example.name + "' have different values; give them all the same");
    }
    classes.isAuto = classes.isAuto && classes.examples.empty();
    params.classes = std::move(classes);
}

std::string formatClasses(const Params& params)
{
    std::vector<std::string> parts;
    parts.reserve(params.classes.examples.size());
    for (const ClassExample& example : params.classes.examples)
        parts.push_back(example.name + "=" + formatNumber(example.size) + (example.isInPixels ? "px:" : ":") +
                        formatColour(example.colour) + (example.value ? ":" + formatNumber(*example.value) : ""));
    if (parts.empty())
        return params.classes.isAuto ? "auto" : "off";
    return joined(parts, ";");
}

Point pointIn(std::span<const std::string_view> numbers)
{
    return {parseInRange(numbers[0], anyCoordinate, false), parseInRange(numbers[1], anyCoordinate, false)};
}

std::string textOf(Point point)
{
    return formatNumber(point.x) + "," + formatNumber(point.y);
}

Wells parseWells(std::string_view value)
{
    constexpr ParamRange counts{1, 48};
    const auto parts = split(value, ':');
    const std::string layout = lowerCase(std::string(parts.front()));
    const auto sides = split(layout, 'x');
    const auto numbers = split(parts.back(), ',');
    if (parts.size() != 2 || sides.size() != 2 || numbers.size() != 4)
        throw ParamError("'" + std::string(value) + "' is not ROWSxCOLUMNS:X1,Y1,X2,Y2");
    const Wells wells{static_cast<int>(parseInRange(sides[0], counts, true)),
                      static_cast<int>(parseInRange(sides[1], counts, true)), pointIn(numbers),
                      pointIn(std::span(numbers).subspan(2))};
    if (wells.rows * wells.columns < 2 || distance(wells.first, wells.last) < 1)
        throw ParamError("give two or more wells, and the centres of the first and the last");
    return wells;
}

Axes parseAxes(std::string_view value)
{
    const auto numbers = split(value, ',');
    if (numbers.size() != 2 && numbers.size() != 3)
        throw ParamError("'" + std::string(value) + "' is not X,Y or X,Y,ANGLE");
    return {pointIn(numbers), numbers.size() == 3 ? parseInRange(numbers[2], {-360, 360}, false) : 0};
}

ParamSpec deriveRow()
{
    static const std::vector<std::string_view> names{"crossings", "quadrilaterals", "vanishing-points", "tilt"};
    const auto get = [](const Params& params) {
        std::vector<std::string_view> chosen;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (params.derive[i])
                chosen.push_back(names[i]);
        }
        return joined(chosen, ",");
    };
    const auto set = [](Params& params, std::string_view value) {
        Derivations chosen;
        for (const std::string_view word : split(isOff(value) ? "" : value, ','))
            chosen.set(parseChoice(word, names));
        params.derive = chosen;
    };
    ParamSpec spec =
        rows::text({"derive", "Derive", group::measure, "",
                    "What to make of the lines. The kinds of shape that it needs are found too.", rows::advanced},
                   get, set);
    spec.kind = ParamKind::Choices;
    spec.choices = names;
    return spec;
}

} // namespace

std::string formatColour(std::uint32_t colour)
{
    std::string text = "#";
    for (int shift = 20; shift >= 0; shift -= 4)
        text += "0123456789abcdef"[colour >> shift & 15U];
    return text;
}

KindSet Params::soughtKinds() const
{
    const bool needsSegments =
        derives(Derivation::Crossings) || derives(Derivation::Quadrilaterals) || derives(Derivation::VanishingPoints);
    return find | (derives(Derivation::Crossings) ? kindSet<Line> : KindSet()) |
           (needsSegments ? kindSet<Segment> : KindSet());
}

std::vector<ParamSpec> rows::groupingRows()
{
    return {
        text({"classes", "Classes", group::measure, "",
              "Sorts closed shapes by size and colour, and counts them: off, auto, or examples as NAME=SIZE:#RRGGBB or "
              "NAME=SIZE:#RRGGBB:VALUE, joined by semicolons. SIZE is a diameter in the unit, or in pixels if it ends "
              "in px.",
              advanced},
             formatClasses, parseClasses),
        text(
            {"wells", "Wells", group::measure, "px",
             "Counts the shapes in each well of a plate. Give ROWSxCOLUMNS:X1,Y1,X2,Y2, with the centres of the first "
             "well and the last.",
             advanced},
            [](const Params& params) {
                const std::optional<Wells>& wells = params.wells;
                return wells ? std::to_string(wells->rows) + "x" + std::to_string(wells->columns) + ":" +
                                   textOf(wells->first) + "," + textOf(wells->last)
                             : "";
            },
            [](Params& params, std::string_view value) {
                params.wells = isOff(value) ? std::nullopt : std::optional(parseWells(value));
            }),
        text(
            {"axes", "Axes", group::measure, "px",
             "The origin of real coordinates and the direction of their x, as X,Y or X,Y,ANGLE. Their y then runs up.",
             advanced},
            [](const Params& params) {
                return params.axes ? textOf(params.axes->origin) + "," + formatNumber(params.axes->angleDeg) : "";
            },
            [](Params& params, std::string_view value) {
                params.axes = isOff(value) ? std::nullopt : std::optional(parseAxes(value));
            }),
        deriveRow(),
    };
}

} // namespace houghscope
