#include "core/shapes/limits.h"

namespace houghscope {

bool covers(const AngleRange& range, double thetaDeg)
{
    return range.contains(thetaDeg) || (thetaDeg == 0 && range.contains(180));
}

void warnOfCut(Result& result, const Kind& kind, std::size_t kept, std::size_t found)
{
    const std::string shapes(kind.plural);
    if (kept < found)
        result.warnings.push_back("kept the " + std::to_string(kept) + " strongest of " + std::to_string(found) + " " +
                                  shapes + "; raise max-" + shapes + " for more");
}

} // namespace houghscope
