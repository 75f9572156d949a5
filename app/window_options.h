#pragma once

#include "app/io/source.h"
#include "core/device.h"
#include "core/inspection.h"
#include "core/stage_view.h"
#include "ui/present_mode.h"

#include <optional>
#include <string>

namespace houghscope {

/// The window's command line. Text is UTF-8, and empty where the flag was not given.
struct WindowOptions {
    std::string input;
    std::optional<CameraOptions> camera;
    std::optional<Stage> view;
    std::string screenshot;
    PresentMode present = PresentMode::Auto;
    DeviceOptions device;
    /// Empty if no parameter or preset was given: the window then restores those last used.
    std::optional<Params> params;
    Plan plan; ///< Without checks if there is none.
};

} // namespace houghscope
