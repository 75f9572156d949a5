#include "core/parameters/param_rows.h"
#include "core/shapes/segment/kind.h"

namespace houghscope {

std::vector<ParamSpec> SegmentKind::parameters() const
{
    using namespace rows;
    return {
        number({"segment-length", "Shortest", title, "px",
                "The shortest segment. Auto lies above what chance alone would give."},
               {2, 1e5, 1, 300}, KIND_FIELD(Segment, length)),
        number({"segment-gap", "Longest gap", title, "px", "The longest gap that a segment bridges."}, {0, 1000, 1, 50},
               KIND_FIELD(Segment, gap)),
        number({"max-segments", "Most segments", title, "", "Keeps the surest so many; 0 keeps all.", advanced},
               {0, 1e6, 1, 5000}, KIND_FIELD(Segment, maxCount)),
    };
}

} // namespace houghscope
