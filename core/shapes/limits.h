#pragma once

#include "core/shapes/kind.h"

namespace houghscope {

/// As AngleRange::contains(), but a vertical is at both 0 and 180 degrees.
bool covers(const AngleRange& range, double thetaDeg);

/// Warns if the kind's `max-` parameter has cut its list.
void warnOfCut(Result& result, const Kind& kind, std::size_t kept, std::size_t found);

/// Cuts a list, strongest first, to `maxCount` unless that is 0, and adds it to the result's shapes.
template <typename Geometry>
void report(Result& result, std::vector<Geometry>& list, int maxCount)
{
    const std::size_t found = list.size();
    if (maxCount > 0 && std::ssize(list) > maxCount)
        list.resize(maxCount);
    warnOfCut(result, kindOf(Geometry()), list.size(), found);
    result.shapes.insert(result.shapes.end(), list.begin(), list.end());
}

} // namespace houghscope
