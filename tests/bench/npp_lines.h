#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace houghscope::bench {

/// NVIDIA's blur, Canny and Hough lines of one picture, from pinned memory to lines on the host.
class NppLines {
public:
    virtual ~NppLines() = default;
    /// Returns the number of lines. Throws std::runtime_error if CUDA or NPP fails.
    virtual std::size_t run(int votes) = 0;
};

} // namespace houghscope::bench

/// In the module houghscope-npp. Copies the packed grey pixels.
extern "C" void openNppLines(const std::uint8_t* pixels, int width, int height,
                             std::unique_ptr<houghscope::bench::NppLines>& lines);
