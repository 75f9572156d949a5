#pragma once

#include "core/lens.h"

namespace houghscope {

/// From the YAML or JSON of OpenCV's FileStorage, or from ROS's camera_info. Throws ParamError, naming the line.
Lens parseLensFile(std::string_view yaml);

/// Whether parseLens() would take the text for a file's name.
bool namesLensFile(std::string_view text);

/// `WxH`. Throws ParamError.
Size parseSize(std::string_view text);
std::string formatSize(Size size);

} // namespace houghscope
