#include "core/parameters/param_rows.h"
#include "core/shapes/line/kind.h"

namespace houghscope {

std::vector<ParamSpec> LineKind::parameters() const
{
    using namespace rows;
    return {
        withHistogram(number({"line-votes", "Votes", title, "",
                              "A line needs more edge pixels than this. Auto is a tenth of the diagonal; for raw "
                              "lines, it lies above chance."},
                             {0, 1e6, 1, 1000}, KIND_FIELD(Line, votes))),
        number({"rho-step", "Rho resolution", title, "px", "The accumulator's step in distance from the origin."},
               {0.05, 100, 0.05, 10}, KIND_FIELD(Line, space.rhoStep)),
        number({"theta-step", "Theta resolution", title, "°", "The accumulator's step in angle."}, {0.01, 90, 0.05, 10},
               KIND_FIELD(Line, space.thetaStep)),
        notAbove("theta-max", number({"theta-min", "Theta from", title, "°",
                                      "The accumulator's first angle; 0 is vertical.", advanced},
                                     {0, 180, 1, 180}, KIND_FIELD(Line, space.thetaMin))),
        number({"theta-max", "Theta to", title, "°", "The accumulator's last angle; 90 is horizontal.", advanced},
               {0, 180, 1, 180}, KIND_FIELD(Line, space.thetaMax)),
        choice({"line-refine", "Refine", title, "",
                "On fits lines between the bins and merges them. Off gives the raw peaks, exactly as OpenCV does.",
                advanced},
               {"off", "on"}, KIND_FIELD(Line, refine)),
        number({"line-distance", "Merge distance", title, "px",
                "Lines closer than this, along the span that edges support, merge.", advanced},
               {0, 1000, 0.5, 100}, KIND_FIELD(Line, distance)),
        number({"max-lines", "Most lines", title, "",
                "Keeps the strongest so many, in each range of angles; 0 keeps all."},
               {0, 1e6, 1, 200}, KIND_FIELD(Line, maxCount)),
    };
}

} // namespace houghscope
