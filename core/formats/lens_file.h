#pragma once

#include "core/error.h"
#include "core/lens.h"

#include <filesystem>

namespace houghscope {

/// The file would do for either model, and neither it nor the user has said which it is.
class UnknownLensModel : public ParamError {
public:
    using ParamError::ParamError;
};

/// From the YAML or JSON of OpenCV's FileStorage, or from ROS's camera_info. `model` is what the user has said. Throws
/// ParamError, naming the line.
Lens parseLensFile(std::string_view yaml, std::optional<LensModel> model = std::nullopt);

/// The text for parseLens(), with a file that it names looked for in `folder`.
std::string withLensFolder(std::string_view text, const std::filesystem::path& folder);

/// `WxH`. Throws ParamError.
Size parseSize(std::string_view text);
std::string formatSize(Size size);

} // namespace houghscope
