#include "core/param_table.h"

#include "core/kind.h"
#include "core/lens.h"
#include "core/parameters/param_rows.h"

#include <algorithm>
#include <iterator>

namespace houghscope {
namespace {

using namespace rows;

ParamSpec findRow()
{
    std::vector<std::string_view> names(kindCount);
    std::ranges::transform(kinds(), names.begin(), &Kind::plural);
    const auto get = [](const Params& params) {
        std::vector<std::string_view> chosen;
        for (const Kind* kind : kinds()) {
            if (params.find[kind->index()])
                chosen.push_back(kind->plural);
        }
        return joined(chosen, ",");
    };
    const auto set = [names](Params& params, std::string_view value) {
        KindSet sought;
        for (const std::string_view word : split(value, ','))
            sought.set(parseChoice(word, names));
        if (sought.none())
            throw ParamError("name at least one of " + joined(names, ", "));
        params.find = sought;
    };
    ParamSpec spec = text({"find", "Find", group::shapes, "", "The kinds of shape to look for."}, get, set);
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
        angles.push_back({parseInRange(ends[0], halfTurn, false), parseInRange(ends[1], halfTurn, false)});
    }
    params.angles = std::move(angles);
}

template <typename Field>
ParamSpec regionsRow(const About& about, Field field)
{
    return text(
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

std::vector<ParamSpec> edgeRows()
{
    constexpr ParamRange anySample{-1e12, 1e12};
    return {
        findRow(),
        number(
            {"significance", "Significance", group::shapes, "",
             "How sure a shape must be. For circles and ellipses these are the verifier's odds in decibels: at 10, "
             "ten in eleven are real. For the other kinds, chance would give one this good in 10 to the N pictures."},
            {-1000, 1e4, 0.5, 50}, FIELD(significance)),
        number({"stroke-width", "Stroke width", group::shapes, "px",
                "Two opposite edges within this distance are one shape along their middle; 0 keeps both. "
                "Auto is 6 for lines and segments and 4 for circles.",
                advanced},
               {0, 64, 0.5, 24}, FIELD(strokeWidth)),
        text({"angles", "Angles", group::shapes, "°",
              "Keeps lines and segments whose theta is in these ranges, such as 45:62,115:130. A range may wrap "
              "through 180. Theta is 0 for a vertical line and 90 for a horizontal one."},
             formatAngles, parseAngles),

        notAbove("white-point", number({"black-point", "Black point", group::picture, "",
                                        "In a picture of more than 8 bits, the value that becomes black. Auto takes "
                                        "the darkest, specks aside.",
                                        advanced},
                                       anySample, FIELD(levels.black))),
        number({"white-point", "White point", group::picture, "",
                "In a picture of more than 8 bits, the value that becomes white. Auto takes the brightest, leaving out "
                "hot pixels and stars.",
                advanced},
               anySample, FIELD(levels.white)),
        choice({"channel", "Channel", group::picture, "",
                "What becomes the grey picture. With gray, shapes are also found by their colour; any other is "
                "searched alone."},
               {"gray", "red", "green", "blue", "saturation"}, FIELD(channel)),
        choice({"equalize", "Equalise", group::picture, "",
                "Spreads the grey levels, over the whole picture or tile by tile (CLAHE). It amplifies noise too."},
               {"off", "global", "clahe"}, FIELD(equalize.mode)),
        number({"clahe-clip", "CLAHE limit", group::picture, "", "How far CLAHE may raise the contrast.", advanced},
               {1, 64, 0.1, 10}, FIELD(equalize.claheClip)),
        number(
            {"clahe-tiles", "CLAHE tiles", group::picture, "", "The number of CLAHE tiles along each side.", advanced},
            {1, 64, 1, 32}, FIELD(equalize.claheTiles)),
        number(
            {"blur", "Blur", group::picture, "px", "The side of the Gaussian that calms noise; odd, and 1 for none."},
            {1, 31, 2, 31}, FIELD(gradient.blur)),

        notAbove("canny-high", withHistogram(number({"canny-low", "Canny low", group::edges, "",
                                                     "An edge continues while its gradient is above this. "
                                                     "Auto follows the picture's noise and contrast."},
                                                    {0, 1e6, 1, 400}, FIELD(canny.low)))),
        withHistogram(number({"canny-high", "Canny high", group::edges, "",
                              "An edge needs one pixel whose gradient is above this. Auto "
                              "follows the picture's noise and contrast."},
                             {0, 1e6, 1, 800}, FIELD(canny.high))),
        choice({"edges", "Edges from", group::edges, "",
                "Canny finds the edges; input takes every non-zero pixel of the picture as one.", advanced},
               {"canny", "input"}, FIELD(gradient.source)),
        number({"aperture", "Aperture", group::edges, "px",
                "The side of the Sobel filter: 3, 5 or 7. As in OpenCV, gradients and so thresholds grow with it.",
                advanced},
               {3, 7, 2, 7}, FIELD(gradient.aperture)),
        choice({"norm", "Norm", group::edges, "",
                "The gradient's magnitude: the sum of its parts (l1), or its length (l2), which favours no direction.",
                advanced},
               {"l1", "l2"}, FIELD(gradient.norm)),

    };
}

std::vector<ParamSpec> measureRows()
{
    return {
        regionsRow({"region", "Regions", group::measure, "px",
                    "Edges count only inside these areas: rect:X1,Y1,X2,Y2, ellipse:X1,Y1,X2,Y2 (its bounding box) or "
                    "polygon:X,Y,X,Y,X,Y..., joined by semicolons. With NAME= in front, its shapes are counted.",
                    advanced},
                   FIELD(regions.included)),
        regionsRow({"exclude", "Exclusions", group::measure, "px",
                    "Edges inside these areas do not count. Written like region.", advanced},
                   FIELD(regions.excluded)),
        text(
            {"pixel-size", "Pixel size", group::measure, "",
             "Adds real sizes to the results. Give one pixel's size, or LENGTH/PIXELS of something known. With three "
             "or more LENGTH/PIXELS@X,Y, joined by semicolons, the scale follows the perspective.",
             advanced},
            [](const Params& params) { return formatScaleReferences(params.scale.references); },
            [](Params& params, std::string_view value) { params.scale.references = parseScaleReferences(value); }),
        text(
            {"lens", "Lens", group::measure, "",
             "Corrects the lens's distortion. Give an OpenCV or ROS calibration file, auto to estimate it from the "
             "picture's straight edges, or WxH:FX,FY,CX,CY:K1,K2,P1,P2... Put fisheye: or pinhole: in front to say "
             "which model it is.",
             advanced},
            [](const Params& params) { return formatLens(params.lens); },
            [](Params& params, std::string_view value) { params.lens = parseLens(value); }),
        text(
            {"plane", "Plane", group::measure, "",
             "Four or more X,Y=U,V, joined by semicolons: points of the corrected picture and their real positions. "
             "Shapes are then judged and measured in that plane, and pixel-size is not used.",
             advanced},
            [](const Params& params) { return formatPlane(params.scale.plane); },
            [](Params& params, std::string_view value) { params.scale.plane = parsePlane(value); }),
        text(
            {"calibrated-size", "Calibrated size", group::measure, "px",
             "The size, as WxH, of the picture that plane or pixel-size was marked on. They are applied to no other.",
             advanced},
            [](const Params& params) { return params.scale.pictureSize ? formatSize(*params.scale.pictureSize) : ""; },
            [](Params& params, std::string_view value) {
                params.scale.pictureSize = trimmed(value).empty() ? std::nullopt : std::optional(parseSize(value));
            }),
        text(
            {"unit", "Unit", group::measure, "", "The name of the unit that pixel-size and plane are in.", advanced},
            [](const Params& params) { return params.scale.unit; }, parseUnit),
        number({"camera-gamma", "Camera gamma", group::measure, "",
                "The power that turns the picture's levels into light, in which sizes are measured: 1 for a linear "
                "camera, 2.2 for sRGB. Auto takes it from the edges and the file.",
                advanced},
               {0.25, 4, 0.05, 3}, FIELD(cameraGamma)),
        choice({"track", "Track", group::measure, "",
                "Gives shapes velocities, and identities that last from frame to frame, and steadies them."},
               {"off", "on"}, FIELD(track)),
    };
}

std::vector<ParamSpec> makeTable()
{
    std::vector<ParamSpec> table = edgeRows();
    for (const Kind* kind : kinds())
        std::ranges::move(kind->parameters(), std::back_inserter(table));
    std::ranges::move(measureRows(), std::back_inserter(table));
    std::ranges::move(groupingRows(), std::back_inserter(table));
    return table;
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

bool isOutOfOrder(const ParamSpec& low, const Params& params)
{
    if (low.notAbove.empty())
        return false;
    const std::string from = low.get(params);
    const std::string to = paramSpec(low.notAbove).get(params);
    return from != autoText && to != autoText && parseNumber(from) > parseNumber(to);
}

void validate(const Params& params)
{
    Params scratch;
    for (const ParamSpec& spec : paramTable())
        spec.set(scratch, spec.get(params));

    for (const ParamSpec& spec : paramTable()) {
        if (isOutOfOrder(spec, params))
            throw ParamError(std::string(spec.key) + " " + spec.get(params) + " is above " +
                             std::string(spec.notAbove) + " " + paramSpec(spec.notAbove).get(params) + "; swap them");
    }
    for (const Kind* kind : kinds())
        kind->validate(params);
    if (!params.scale.isSet() && !std::ranges::all_of(params.classes.examples, &ClassExample::isInPixels))
        throw ParamError("classes: a size in real units needs pixel-size or plane; for pixels, end it in px");
}

} // namespace houghscope
