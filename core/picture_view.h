#pragma once

#include "core/error.h"
#include "core/frame.h"

#include <cstddef>
#include <optional>

namespace houghscope {

/// In the order of OpenCV's depths, CV_8U to CV_64F.
enum class SampleType : std::uint8_t { Uint8, Int8, Uint16, Int16, Int32, Float32, Float64 };

/// A picture in the caller's memory.
struct PictureView {
    const void* data = nullptr; ///< The first sample of the top-left pixel.
    Size size;
    int channels = 1; ///< 1 for grey, 3 for blue, green and red, or 4 for those and alpha.
    SampleType type = SampleType::Uint8;

    /// In bytes; they may be negative. Empty where there are no gaps.
    std::optional<std::ptrdiff_t> rowStride = std::nullopt;
    std::optional<std::ptrdiff_t> pixelStride = std::nullopt;
    std::optional<std::ptrdiff_t> channelStride = std::nullopt;

    /// Keeps the memory alive. Without one, it must last until the Analyzer has finished another frame, or has gone.
    std::shared_ptr<const void> owner = nullptr;
};

/// The frame that `detect` would make of this picture: more than 8 bits are stretched, and transparency is laid over
/// white, unless alpha is 0 throughout. Each call gives a new picture, so the memory may be filled again between runs.
/// Opaque 8-bit pixels without gaps within their rows are not copied. Throws Error.
Frame frameFromView(const PictureView& view);

/// The same for a cv::Mat, whose memory it shares. Being a template, it ties the library to no version of OpenCV.
template <typename Mat>
Frame frameFromMat(const Mat& mat)
{
    if (mat.dims > 2 || mat.depth() > static_cast<int>(SampleType::Float64))
        throw Error("the matrix is not a picture: it needs two dimensions and a depth from CV_8U to CV_64F");
    return frameFromView({.data = mat.data,
                          .size = {mat.cols, mat.rows},
                          .channels = mat.channels(),
                          .type = static_cast<SampleType>(mat.depth()),
                          .rowStride = static_cast<std::ptrdiff_t>(mat.step[0]),
                          .owner = std::make_shared<Mat>(mat)});
}

} // namespace houghscope
