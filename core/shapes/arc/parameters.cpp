#include "core/parameters/param_rows.h"
#include "core/shapes/arc/kind.h"

namespace houghscope {

std::vector<ParamSpec> ArcKind::parameters() const
{
    using namespace rows;
    return {
        notAbove("arc-radius-max", number({"arc-radius-min", "Smallest radius", title, "px", "Of an arc's circle."},
                                          {3, 1e5, 1, 500}, KIND_FIELD(Arc, radiusMin))),
        number({"arc-radius-max", "Largest radius", title, "px", "Of an arc's circle."}, {3, 1e5, 1, 5000},
               KIND_FIELD(Arc, radiusMax)),
        number({"arc-sweep", "Least sweep", title, "°", "How far an arc must turn from end to end."}, {15, 360, 1, 360},
               KIND_FIELD(Arc, sweepMin)),
        number({"max-arcs", "Most arcs", title, "", "Keeps the surest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, KIND_FIELD(Arc, maxCount)),
    };
}

} // namespace houghscope
