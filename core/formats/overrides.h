#pragma once

#include "core/params.h"

#include <map>

namespace houghscope {

/// The values that flags or keywords give, by the parameter's key.
using Overrides = std::map<std::string_view, std::vector<std::string>>;

/// Of several values, regions and calibration marks add up, and otherwise the last one holds. Throws ParamError.
Params overridden(Params params, const Overrides& overrides);

} // namespace houghscope
