#pragma once

#include "core/geometry.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace houghscope {

/// What sRGB, and most cameras' own curves, come to between the levels of an edge.
inline constexpr double displayGamma = 2.2;

/// Rows come top first.
enum class PixelFormat : std::uint8_t {
    Gray,   ///< One byte a pixel.
    Bgrx,   ///< Blue, green, red and an ignored byte.
    Yuv420, ///< A Y plane, then U and V planes of half the width and height, rounded up.
    Bgr,    ///< Blue, green and red.
};

struct YuvEncoding {
    bool fullRange = false;
    bool bt709 = false; ///< Otherwise BT.601.
};

struct DeepPicture;

/// An upright picture. Copies share the pixels, which must not change once the frame has been handed on: the pipeline
/// takes the same pointer, with the same owner, to mean the same picture. core/picture_view.h makes one of any array.
struct Frame {
    Size size;
    PixelFormat format = PixelFormat::Gray;
    YuvEncoding yuv;
    std::shared_ptr<const std::uint8_t> pixels;

    std::string source; ///< The file or camera, in UTF-8.
    std::int64_t index = 0;
    double timeSeconds = 0;

    /// The samples of more than 8 bits that the pixels were made from, if any.
    std::shared_ptr<const DeepPicture> deep = nullptr;

    /// From the start of one row to that of the next; 0 for rows without padding, which Yuv420 must have.
    std::size_t rowStride = 0;

    /// Left and right are swapped from how the camera sees them, so its lens is applied likewise.
    bool isMirrored = false;

    /// The power that turns its levels into light, if its file says.
    std::optional<double> gamma = std::nullopt;
};

inline constexpr int maxFrameSide = 32'767;
inline constexpr std::size_t maxFramePixels = 150'000'000;

/// Throws LimitError for a picture too large to process. Call it before decoding.
void checkFrameSize(Size size);

/// Of rows without padding.
std::size_t byteCount(Size size, PixelFormat format);

/// Gives uninitialised memory for a frame's pixels. May be called from any thread.
using PixelAllocator = std::function<std::shared_ptr<std::uint8_t>(std::size_t bytes)>;

/// The PixelAllocator for ordinary memory; Device::pixelAllocator() gives memory that uploads faster.
std::shared_ptr<std::uint8_t> allocatePixels(std::size_t bytes);

} // namespace houghscope
