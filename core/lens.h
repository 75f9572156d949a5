#pragma once

#include "core/error.h"
#include "core/geometry.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace houghscope {

enum class LensModel : std::uint8_t {
    Pinhole, ///< With radial, tangential and thin-prism distortion: k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4.
    Fisheye, ///< Equidistant, as in cv::fisheye: k1, k2, k3, k4.
};

/// A camera as OpenCV calibrates it.
struct Lens {
    std::optional<Size> size; ///< Of the pictures that it was calibrated on, if that is known.
    Point focal{1, 1};
    Point centre;
    std::array<double, 12> distortion{}; ///< In the model's order.
    LensModel model = LensModel::Pinhole;
    double skew = 0; ///< The camera matrix's second entry, which only a fisheye calibration fits.
    /// Points are those of a mirrored picture of `size`. The pipeline sets it for each frame.
    bool isMirrored = false;

    /// Where the camera sees a point of the corrected picture.
    Point distorted(Point corrected) const;
    /// The inverse, by Newton's method.
    Point corrected(Point seen) const;

    bool operator==(const Lens&) const = default;
};

struct LensParams {
    std::optional<Lens> model;
    bool isAuto = false; ///< Estimates the model from the picture instead.

    bool operator==(const LensParams&) const = default;
};

/// Reads `off`, `auto`, `WxH:FX,FY,CX,CY:K1,K2,P1,P2...` or the calibration file of that name. The last two may have
/// `pinhole:` or `fisheye:` in front. Throws ParamError.
LensParams parseLens(std::string_view text);
/// A model is written out, so that the text needs no file.
std::string formatLens(const LensParams& lens);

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
