#include "core/parameters/param_rows.h"
#include "core/shapes/ellipse/kind.h"

namespace houghscope {

std::vector<ParamSpec> EllipseKind::parameters() const
{
    using namespace rows;
    return {
        notAbove("axis-max",
                 number({"axis-min", "Smallest semi-axis", title, "px", "A limit on half the shorter axis."},
                        {2, 1e5, 1, 500}, KIND_FIELD(Ellipse, axisMin))),
        number({"axis-max", "Largest semi-axis", title, "px", "A limit on half the longer axis."}, {2, 1e5, 1, 1000},
               KIND_FIELD(Ellipse, axisMax)),
        number(
            {"axis-ratio", "Axis ratio", title, "",
             "The least ratio of the shorter axis to the longer. For a tilted disc, that is the cosine of the tilt."},
            {0.1, 1, 0.01, 1}, KIND_FIELD(Ellipse, ratioMin)),
        number({"ellipse-score", "Score", title, "",
                "The share of an ellipse's outline that an unbroken edge must follow."},
               {0.2, 1, 0.01, 1}, KIND_FIELD(Ellipse, score)),
        number({"max-ellipses", "Most ellipses", title, "", "Keeps the surest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, KIND_FIELD(Ellipse, maxCount)),
    };
}

} // namespace houghscope
