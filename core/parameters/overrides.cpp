#include "core/param_table.h"
#include "core/text.h"

namespace houghscope {

Params overridden(Params params, const Overrides& overrides)
{
    // A calibration given anew is not the one whose size or plane was saved.
    if (overrides.contains("plane") || overrides.contains("pixel-size")) {
        params.scale.plane.clear();
        params.scale.pictureSize.reset();
    }
    for (const auto& [key, values] : overrides) {
        const bool addsUp = key == "template" || key == "classes" || key == "region" || key == "exclude" ||
                            key == "pixel-size" || key == "plane";
        for (const std::string& value : addsUp ? std::vector{joined(values, ";")} : values)
            paramSpec(key).set(params, value);
    }
    if (overrides.contains("template") && !overrides.contains("find") && !params.of<Match>().templates.empty())
        params.find = kindSet<Match>;
    validate(params);
    return params;
}

} // namespace houghscope
