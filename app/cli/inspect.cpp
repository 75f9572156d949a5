#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/detect_options.h"
#include "core/error.h"

namespace houghscope {

int runInspect(const Arguments& arguments)
{
    if (!arguments.has("plan"))
        throw ParamError("inspect needs --plan FILE; save one from the window's Inspect panel");
    Plan plan = arguments.plan();
    DetectOptions options = detectOptions(arguments);
    options.params = plan.params;
    options.perPart = arguments.has("per-part");
    options.plan = std::move(plan);
    return runBatch(std::move(options));
}

} // namespace houghscope
