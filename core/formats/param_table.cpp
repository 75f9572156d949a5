#include "core/formats/param_table.h"

#include "core/formats/param_rows.h"

#include <algorithm>
#include <array>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name, not an expression.
#define FIELD(member) [](auto& params) -> auto& { return params.member; }

namespace houghscope {
namespace {

using enum ParamGroup;
using rows::choice;
using rows::number;

constexpr bool advanced = true;

ParamSpec findRow()
{
    static const std::vector<std::string_view> names{"lines", "segments", "circles"};
    static constexpr std::array flags{&FindParams::lines, &FindParams::segments, &FindParams::circles};
    const auto get = [](const Params& params) {
        std::vector<std::string_view> chosen;
        for (std::size_t i = 0; i < flags.size(); ++i) {
            if (params.find.*flags.at(i))
                chosen.push_back(names[i]);
        }
        return joined(chosen, ",");
    };
    const auto set = [](Params& params, std::string_view value) {
        FindParams find{false, false, false};
        const auto words = split(value, ',');
        if (words.empty())
            throw ParamError("name at least one of " + joined(names, ", "));
        for (const std::string_view word : words)
            find.*flags.at(rows::parseChoice(word, names)) = true;
        params.find = find;
    };
    ParamSpec spec = rows::text({"find", "Find", Shapes, "", "The kinds of shape to look for."}, get, set);
    spec.kind = ParamKind::Choices;
    spec.choices = names;
    return spec;
}

std::string formatAngles(const Params& params)
{
    std::vector<std::string> parts;
    parts.reserve(params.angles.size());
    for (const AngleRange& range : params.angles)
        parts.push_back(formatNumber(range.from) + ":" + formatNumber(range.to));
    return joined(parts, ",");
}

void parseAngles(Params& params, std::string_view value)
{
    constexpr ParamRange halfTurn{0, 180};
    std::vector<AngleRange> angles;
    for (const std::string_view part : split(value, ',')) {
        const auto ends = split(part, ':');
        if (ends.size() != 2)
            throw ParamError("'" + std::string(part) + "' is not a range such as 45:62");
        angles.push_back({rows::parseInRange(ends[0], halfTurn, false), rows::parseInRange(ends[1], halfTurn, false)});
    }
    params.angles = std::move(angles);
}

template <typename Field>
ParamSpec regionsRow(const rows::About& about, Field field)
{
    return rows::text(
        about, [field](const Params& params) { return formatRegions(field(params)); },
        [field](Params& params, std::string_view value) { field(params) = parseRegions(value); });
}

void parseUnit(Params& params, std::string_view value)
{
    const std::string_view unit = trimmed(value);
    if (unit.empty() || unit.size() > 16 || std::ranges::any_of(unit, [](unsigned char c) { return c < ' '; }))
        throw ParamError("give a short name, such as mm");
    params.scale.unit = unit;
}

std::vector<ParamSpec> makeTable()
{
    return {
        findRow(),
        number({"stroke-width", "Stroke width", Shapes, "px",
                "Two opposite edges within this distance are one shape along their middle; 0 keeps both. "
                "Auto is 6 for lines and segments and 4 for circles.",
                advanced},
               {0, 64, 0.5, 24}, FIELD(strokeWidth)),
        rows::text({"angles", "Angles", Shapes, "°",
                    "Keeps lines and segments whose theta is in these ranges, such as 45:62,115:130. A range may wrap "
                    "through 180. Theta is 0 for a vertical line and 90 for a horizontal one.",
                    advanced},
                   formatAngles, parseAngles),

        choice({"channel", "Channel", Picture, "",
                "What becomes the grey picture. A colour channel finds shapes that differ in colour only."},
               {"gray", "red", "green", "blue", "saturation"}, FIELD(channel)),
        choice({"equalize", "Equalise", Picture, "",
                "Spreads the grey levels, over the whole picture or tile by tile (CLAHE). It amplifies noise too."},
               {"off", "global", "clahe"}, FIELD(equalize.mode)),
        number({"clahe-clip", "CLAHE limit", Picture, "", "How far CLAHE may raise the contrast.", advanced},
               {1, 64, 0.1, 10}, FIELD(equalize.claheClip)),
        number({"clahe-tiles", "CLAHE tiles", Picture, "", "The number of CLAHE tiles along each side.", advanced},
               {1, 64, 1, 32}, FIELD(equalize.claheTiles)),
        number({"blur", "Blur", Picture, "px", "The side of the Gaussian that calms noise; odd, and 1 for none."},
               {1, 31, 2, 31}, FIELD(gradient.blur)),

        number({"canny-low", "Canny low", Edges, "",
                "An edge continues while its gradient is above this. Auto follows the picture's noise and contrast."},
               {0, 1e6, 1, 400}, FIELD(canny.low)),
        number({"canny-high", "Canny high", Edges, "",
                "An edge needs one pixel whose gradient is above this. Auto follows the picture's noise and contrast."},
               {0, 1e6, 1, 800}, FIELD(canny.high)),
        choice({"edges", "Edges from", Edges, "",
                "Canny finds the edges; input takes every non-zero pixel of the picture as one.", advanced},
               {"canny", "input"}, FIELD(gradient.source)),
        number({"aperture", "Aperture", Edges, "px",
                "The side of the Sobel filter: 3, 5 or 7. As in OpenCV, gradients and so thresholds grow with it.",
                advanced},
               {3, 7, 2, 7}, FIELD(gradient.aperture)),
        choice({"norm", "Norm", Edges, "",
                "The gradient's magnitude: the sum of its parts (l1), or its length (l2), which favours no direction.",
                advanced},
               {"l1", "l2"}, FIELD(gradient.norm)),

        number({"line-votes", "Votes", Lines, "",
                "A line needs more edge pixels than this. Auto lies above what chance alone would give."},
               {0, 1e6, 1, 1000}, FIELD(lines.votes)),
        number({"rho-step", "Rho resolution", Lines, "px", "The accumulator's step in distance from the origin."},
               {0.05, 100, 0.05, 10}, FIELD(lineSpace.rhoStep)),
        number({"theta-step", "Theta resolution", Lines, "°", "The accumulator's step in angle."}, {0.01, 90, 0.05, 10},
               FIELD(lineSpace.thetaStep)),
        number({"theta-min", "Theta from", Lines, "°", "The accumulator's first angle; 0 is vertical.", advanced},
               {0, 180, 1, 180}, FIELD(lineSpace.thetaMin)),
        number({"theta-max", "Theta to", Lines, "°", "The accumulator's last angle; 90 is horizontal.", advanced},
               {0, 180, 1, 180}, FIELD(lineSpace.thetaMax)),
        choice({"line-refine", "Refine", Lines, "",
                "On fits lines between the bins and merges them. Off gives the raw peaks, exactly as OpenCV does.",
                advanced},
               {"off", "on"}, FIELD(lines.refine)),
        number({"line-distance", "Merge distance", Lines, "px",
                "Lines closer than this, along the span that edges support, merge.", advanced},
               {0, 1000, 0.5, 100}, FIELD(lines.distance)),
        number({"max-lines", "Most lines", Lines, "",
                "Keeps the strongest so many, in each range of angles; 0 keeps all."},
               {0, 1e6, 1, 200}, FIELD(lines.maxCount)),

        number({"segment-length", "Shortest", Segments, "px",
                "The shortest segment. Auto lies above what chance alone would give."},
               {2, 1e5, 1, 300}, FIELD(segments.length)),
        number({"segment-gap", "Longest gap", Segments, "px", "The longest gap that a segment bridges."},
               {0, 1000, 1, 50}, FIELD(segments.gap)),
        number({"max-segments", "Most segments", Segments, "", "Keeps the longest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, FIELD(segments.maxCount)),

        number({"radius-min", "Smallest radius", Circles, "px", "Auto is the smallest that can be told from a dot."},
               {2, 1e5, 1, 500}, FIELD(circleSpace.radiusMin)),
        number({"radius-max", "Largest radius", Circles, "px", "Auto is the largest that the frame can hold."},
               {2, 1e5, 1, 1000}, FIELD(circleSpace.radiusMax)),
        number({"circle-score", "Score", Circles, "",
                "The share of a circle's whole outline that needs an edge nearby, facing the right way. "
                "Small circles in clutter need more, unless this and radius-min are both set."},
               {0, 1, 0.01, 1}, FIELD(circles.score)),
        choice(
            {"polarity", "Polarity", Circles, "", "Whether a circle must be brighter or darker than its surroundings."},
            {"any", "bright", "dark"}, FIELD(circleSpace.polarity)),
        choice({"nested", "Nested", Circles, "", "Which to keep of circles with nearly the same centre."},
               {"all", "outer", "strongest"}, FIELD(circles.nested)),
        choice({"circle-method", "Method", Circles, "",
                "Each edge pixel votes along its gradient, or round a whole circle for each radius, which is slower.",
                advanced},
               {"gradient", "classic"}, FIELD(circleSpace.method)),
        number({"circle-distance", "Centre distance", Circles, "px",
                "Of circles whose centres are closer than this, only the strongest is kept.", advanced},
               {0, 1e5, 1, 300}, FIELD(circles.distance)),
        number({"max-circles", "Most circles", Circles, "", "Keeps the strongest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, FIELD(circles.maxCount)),

        regionsRow({"region", "Regions", Measure, "px",
                    "Edges count only inside these areas: rect:X1,Y1,X2,Y2, ellipse:X1,Y1,X2,Y2 (its bounding box) or "
                    "polygon:X,Y,X,Y,X,Y..., joined by semicolons.",
                    advanced},
                   FIELD(regions.included)),
        regionsRow({"exclude", "Exclusions", Measure, "px",
                    "Edges inside these areas do not count. Written like region.", advanced},
                   FIELD(regions.excluded)),
        rows::text(
            {"pixel-size", "Pixel size", Measure, "",
             "Adds real sizes to the results. Give one pixel's size, or LENGTH/PIXELS of something known. With three "
             "or more LENGTH/PIXELS@X,Y, joined by semicolons, the scale follows the perspective.",
             advanced},
            [](const Params& params) { return formatScaleReferences(params.scale.references); },
            [](Params& params, std::string_view value) { params.scale.references = parseScaleReferences(value); }),
        rows::text(
            {"unit", "Unit", Measure, "", "The name of the unit that pixel-size is in.", advanced},
            [](const Params& params) { return params.scale.unit; }, parseUnit),
        choice({"track", "Track", Measure, "",
                "Gives lines and circles identities that last from frame to frame, and steadies them."},
               {"off", "on"}, FIELD(track)),
    };
}

void requireOrder(std::string_view lowKey, Auto<double> low, std::string_view highKey, Auto<double> high)
{
    if (low && high && *low > *high)
        throw ParamError(std::string(lowKey) + " " + formatNumber(*low) + " is above " + std::string(highKey) + " " +
                         formatNumber(*high) + "; swap them");
}

} // namespace

std::span<const ParamSpec> paramTable()
{
    static const std::vector<ParamSpec> table = makeTable();
    return table;
}

const ParamSpec& paramSpec(std::string_view key)
{
    const auto table = paramTable();
    const auto found = std::ranges::find(table, key, &ParamSpec::key);
    if (found == table.end())
        throw ParamError("there is no parameter '" + std::string(key) + "'");
    return *found;
}

std::string_view groupLabel(ParamGroup group)
{
    constexpr std::array labels{"Shapes", "Picture", "Edges", "Lines", "Segments", "Circles", "Measure"};
    return labels.at(static_cast<std::size_t>(group));
}

void validate(const Params& params)
{
    Params scratch;
    for (const ParamSpec& spec : paramTable())
        spec.set(scratch, spec.get(params));

    requireOrder("canny-low", params.canny.low, "canny-high", params.canny.high);
    requireOrder("theta-min", params.lineSpace.thetaMin, "theta-max", params.lineSpace.thetaMax);
    requireOrder("radius-min", params.circleSpace.radiusMin, "radius-max", params.circleSpace.radiusMax);
    if (params.gradient.source == EdgeSource::Input && params.circleSpace.polarity != Polarity::Any)
        throw ParamError("polarity needs brightness, which edges from the input do not have; use polarity any");
}

} // namespace houghscope
