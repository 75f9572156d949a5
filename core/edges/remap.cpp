#include "core/edges/remap.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr KernelName kernel{"edges/remap.cl", "remap"};
constexpr int mirrored = -1;

int gridColumns(const Warp& warp)
{
    return divideUp(warp.size.width, gpu::RemapSpacing) + 1;
}

/// Plane 0 is the luma or the whole pixels, and 1 and 2 are the chroma.
gpu::PlaneLayout planeOf(Size size, int index)
{
    if (index == 0)
        return {size.width, size.height, 0, 1, size.width};
    const int width = divideUp(size.width, 2);
    const int height = divideUp(size.height, 2);
    return {width, height, size.width * size.height + (index - 1) * width * height, 1, width};
}

cl_int toFixed(double position)
{
    // Outside any frame, yet the kernel's sums stay within an int.
    constexpr double farthest = 40'000;
    const double near = std::isnan(position) ? farthest : std::clamp(position, -farthest, farthest);
    return static_cast<cl_int>(std::lround(near * (1 << gpu::RemapBits)));
}

} // namespace

void RemapStage::writeGrid(Runtime& runtime, const Warp& warp)
{
    m_gridMemo.update(warp, [&] {
        const std::vector<Point> sources = sourceGrid(warp, gpu::RemapSpacing);
        std::vector<cl_int2> nodes(sources.size());
        std::ranges::transform(sources, nodes.begin(), [](Point p) { return cl_int2{{toFixed(p.x), toFixed(p.y)}}; });
        runtime.write(m_grid, nodes);
    });
}

const GrayPicture& RemapStage::run(Runtime& runtime, const GrayPicture& gray, const Warp& warp)
{
    // Revisions also change when the warp comes or goes, or later stages would keep the other picture.
    m_gray.revision = m_memo.update(gray.revision, warp, [&] {
        m_gray.size = warp.size;
        m_gray.pixels = gray.pixels;
        if (warp.isIdentity())
            return;
        runtime.enterStage("remap");
        writeGrid(runtime, warp);
        runtime.reserve(m_pixels, warp.size.area());
        runtime.launch(kernel, runtime.tileCount(warp.size), gray.pixels, planeOf(gray.size, 0), false, 0, mirrored,
                       m_grid, gridColumns(warp), m_pixels, planeOf(warp.size, 0));
        m_gray.pixels = m_pixels;
    });
    return m_gray;
}

const DeviceFrame& RemapStage::run(Runtime& runtime, const DeviceFrame& frame, const Warp& warp)
{
    if (warp.isIdentity())
        return frame; // NOLINT(bugprone-return-const-ref-from-parameter): it is the upload stage's own.
    m_frame.revision = m_memo.update(frame.revision, warp, [&] {
        runtime.enterStage("remap");
        writeGrid(runtime, warp);
        const auto format = static_cast<PixelFormat>(frame.format.format);
        runtime.reserve(m_pixels, byteCount(warp.size, format));
        for (int index = 0; index < (format == PixelFormat::Yuv420 ? 3 : 1); ++index) {
            const gpu::PlaneLayout target = planeOf(warp.size, index);
            const bool isChroma = index > 0;
            runtime.launch(kernel, runtime.tileCount({target.width, target.height}), frame.pixels,
                           planeOf(frame.size, index), format == PixelFormat::Bgrx, isChroma, isChroma ? 128 : 0,
                           m_grid, gridColumns(warp), m_pixels, target);
        }
        m_frame = {0, warp.size, frame.format, m_pixels};
        m_frame.format.width = warp.size.width;
        m_frame.format.height = warp.size.height;
    });
    return m_frame;
}

} // namespace houghscope
