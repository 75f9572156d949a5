#include "core/edges/blur.h"

#include <cmath>

namespace houghscope {

std::vector<int> gaussianTaps(int side)
{
    const std::vector<std::vector<int>> small{{256}, {128, 64}, {96, 64, 16}, {72, 56, 28, 8}};
    const int radius = side / 2;
    if (radius < std::ssize(small))
        return small.at(radius);

    const double sigma = 0.3 * (radius - 1) + 0.8;
    const auto bell = [sigma](int distance) { return std::exp(-0.5 * distance * distance / (sigma * sigma)); };
    double total = 0;
    for (int distance = -radius; distance <= radius; ++distance)
        total += bell(distance);

    // Rounding the running sum, not each tap, keeps the tails from vanishing.
    std::vector<int> taps(radius + 1);
    double exact = 0;
    int given = 0;
    for (int distance = radius; distance > 0; --distance) {
        exact += 256 * bell(distance) / total;
        taps.at(distance) = static_cast<int>(std::lround(exact)) - given;
        given += taps.at(distance);
    }
    taps.front() = 256 - 2 * given;
    return taps;
}

const Blurred& BlurStage::run(Runtime& runtime, const Layout& layout, std::span<const Pyramid* const> planes, int side)
{
    m_output.revision = m_memo.update(planes.front()->revision, planes.back()->revision, side, [&] {
        runtime.enterStage("blur");
        m_tapsMemo.update(side, [&] { runtime.write(m_taps, gaussianTaps(side)); });
        runtime.reserve(m_output.pixels, layout.elements * planes.size());
        m_output.chromaOffset = planes.size() > 1 ? static_cast<int>(layout.elements) : 0;
        for (int i = 0; i < std::ssize(planes); ++i)
            runtime.launch({"edges/blur.cl", "blur"}, layout.tileCount(), planes[i]->full, planes[i]->coarse,
                           layout.table, m_taps, side / 2, m_output.pixels, i * m_output.chromaOffset);
    });
    return m_output;
}

} // namespace houghscope
