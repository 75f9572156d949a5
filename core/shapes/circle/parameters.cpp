#include "core/parameters/param_rows.h"
#include "core/shapes/circle/kind.h"

namespace houghscope {

std::vector<ParamSpec> CircleKind::parameters() const
{
    using namespace rows;
    return {
        notAbove("radius-max", number({"radius-min", "Smallest radius", title, "px",
                                       "Auto is the smallest that can be told from a dot."},
                                      {2, 1e5, 1, 500}, KIND_FIELD(Circle, space.radiusMin))),
        number({"radius-max", "Largest radius", title, "px", "Auto is the largest that the frame can hold."},
               {2, 1e5, 1, 1000}, KIND_FIELD(Circle, space.radiusMax)),
        withHistogram(number({"circle-score", "Score", title, "",
                              "The share of a circle's whole outline that needs an edge nearby, facing the right way. "
                              "Auto is 0.25, or 0 where max-circles is 1 and both radii are set."},
                             {0, 1, 0.01, 1}, KIND_FIELD(Circle, score))),
        number({"circle-clutter", "Clutter allowance", title, "",
                "How far a circle's significance follows the others of its size: up in a crowd of real ones, and down "
                "among many false ones. 0 takes each at face value.",
                advanced},
               {0, 2, 0.05, 2}, KIND_FIELD(Circle, clutter)),
        choice(
            {"polarity", "Polarity", title, "", "Whether a circle must be brighter or darker than its surroundings."},
            {"any", "bright", "dark"}, KIND_FIELD(Circle, space.polarity)),
        choice({"nested", "Nested", title, "", "Which to keep of circles with nearly the same centre."},
               {"all", "outer", "strongest"}, KIND_FIELD(Circle, nested)),
        choice({"circle-method", "Method", title, "",
                "Each edge pixel votes along its gradient, or round a whole circle for each radius, which is slower.",
                advanced},
               {"gradient", "classic"}, KIND_FIELD(Circle, space.method)),
        number({"circle-distance", "Centre distance", title, "px",
                "Of circles whose centres are closer than this, only the strongest is kept.", advanced},
               {0, 1e5, 1, 300}, KIND_FIELD(Circle, distance)),
        number({"max-circles", "Most circles", title, "", "Keeps the strongest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, KIND_FIELD(Circle, maxCount)),
    };
}

void CircleKind::validate(const Params& params) const
{
    if (params.gradient.source == EdgeSource::Input && params.of<Circle>().space.polarity != Polarity::Any)
        throw ParamError("polarity needs brightness, which edges from the input do not have; use polarity any");
}

} // namespace houghscope
