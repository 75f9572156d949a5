#include "core/formats/json_object.h"
#include "core/kind.h"
#include "core/parameters/param_rows.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace houghscope {

using Json = nlohmann::json;

double numberOf(const Json& value)
{
    if (!value.is_number() && !value.is_string())
        throw ParamError("give a number");
    return parseInRange(value.is_number() ? formatNumber(value.get<double>()) : value.get<std::string>(), {-1e9, 1e9},
                        false);
}

std::string nameOf(const Json& value)
{
    if (!value.is_string() || trimmed(value.get<std::string>()).empty())
        throw ParamError("give a name in quotes");
    return value.get<std::string>();
}

void refuseOtherKeys(const Json& object, const std::vector<std::string_view>& keys)
{
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::count(keys, key) == 0)
            throw ParamError("there is no key '" + key + "' here; use " + joined(keys, ", "));
    }
}

const Kind& kindNamed(std::string_view name)
{
    std::vector<std::string_view> names(kindCount);
    std::ranges::transform(kinds(), names.begin(), &Kind::name);
    return *kinds().at(parseChoice(name, names));
}

} // namespace houghscope
