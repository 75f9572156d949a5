#include "core/shapes/circle/votes.h"

#include "core/evidence/conic_finder.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

// A tile's work at worst: two rays from every other pixel, or a disc of loads for every 16 cells.
constexpr std::size_t tileCells = std::size_t{gpu::GpuVoteTile} * gpu::GpuVoteTile;
constexpr std::size_t raySteps = tileCells * gpu::EndRadius;
constexpr std::size_t ringSteps = tileCells / 4 * gpu::EndRadius * gpu::EndRadius;

/// Whether levelRadii() in kernels/circle/bands.h gives the level any radius.
bool levelVotes(const gpu::CircleRange& range, int index)
{
    const float scale = 1.0F / static_cast<float>(1 << index);
    const int first = std::max<int>(static_cast<int>(range.smallest * scale) - 1, index > 0 ? gpu::SmallRadius : 0);
    return first < std::min<int>(static_cast<int>(range.largest * scale) + gpu::RadiusMargin, gpu::EndRadius);
}

/// The edges beside a tile vote again for it, so there are as few tiles as will share the work among the cores.
int cpuTileCount(int height, int cores)
{
    return std::max(divideUp(height, gpu::CpuVoteRows), std::min(cores, height / (4 * gpu::VoteHalo)));
}

} // namespace

gpu::CircleRange circleRange(Size size, const CircleSpaceParams& params)
{
    const double smallest = params.radiusMin.value_or(gpu::TinyRadius);
    const double largest = params.radiusMax.value_or(std::max<double>({smallest, 1.0 * size.width, 1.0 * size.height}));
    const int polarity = (params.polarity == Polarity::Dark ? 1 : 0) - (params.polarity == Polarity::Bright ? 1 : 0);
    return {static_cast<float>(smallest), static_cast<float>(largest), polarity};
}

void CircleVoteStage::layOut(Runtime& runtime, const Layout& layout)
{
    std::vector<gpu::Level> planes;
    int cells = 0;
    int tiles = 0;
    for (const gpu::Level& level : layout.levels) {
        const int width = level.width + 2 * gpu::VoteMargin;
        const bool votes = levelVotes(m_output.range, static_cast<int>(planes.size()));
        const int height = votes ? level.height + 2 * gpu::VoteMargin : 0;
        const int stride = (divideUp(width, 16) + 1) * 16;
        const int count = runtime.isCpuVariant()
                              ? cpuTileCount(height, runtime.computeUnits())
                              : divideUp(width, gpu::GpuVoteTile) * divideUp(height, gpu::GpuVoteTile);
        planes.push_back({width, height, stride, cells, tiles, tiles + count, 0, 0, 0});
        cells += stride * height;
        tiles += count;
    }
    m_output.tileCount = tiles;
    m_output.cellCount = static_cast<std::size_t>(cells);
    runtime.write(m_output.planes, planes);
    runtime.reserve(m_blocks, runtime.isCpuVariant() ? sizeof(cl_uint) * gpu::VoteBlockCells * tiles : 0);
    runtime.reserve(m_output.votes, m_output.cellCount * sizeof(cl_uint));
}

void CircleVoteStage::makeRings(Runtime& runtime)
{
    std::vector<cl_char2> offsets;
    std::vector<cl_int> starts{0};
    for (int radius = 0; radius < gpu::EndRadius; ++radius) {
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                if (std::lround(std::hypot(x, y)) == radius)
                    offsets.push_back({{static_cast<cl_char>(x), static_cast<cl_char>(y)}});
            }
        }
        starts.push_back(static_cast<cl_int>(offsets.size()));
    }
    runtime.write(m_ringOffsets, offsets);
    runtime.write(m_ringStarts, starts);
}

const CircleVotes& CircleVoteStage::run(Runtime& runtime, const Layout& layout, const Edges& edges,
                                        const Features& features, const CircleSpaceParams& params)
{
    m_output.revision = m_memo.update(features.revision, params, [&] {
        runtime.enterStage("circle votes");
        m_layoutMemo.update(layout.revision, params, [&] {
            m_output.range = circleRange(layout.size(), params);
            // A circle just outside the range must be found, or a poor fit to it would pass for one inside.
            constexpr float margin = 1 + maxClaimShare;
            m_output.range.smallest /= margin;
            m_output.range.largest *= margin;
            m_output.method = params.method;
            layOut(runtime, layout);
        });
        if (params.method == CircleMethod::Gradient) {
            runtime.launchInParts({"circle/votes.cl", "voteAlongNormals"}, m_output.tileCount, raySteps, edges.bits,
                                  features.values, layout.table, m_output.planes, m_output.range, m_blocks,
                                  m_output.votes);
            return;
        }
        // Nine cells make a centre if their shares of a ring add up to so many; tiny circles need more.
        constexpr int rings = 3;
        constexpr int tinyRings = 5;
        constexpr gpu::CentreLimits wholeRing{centreLimits.tiny / tinyRings, centreLimits.small / rings,
                                              centreLimits.large / rings};
        m_ringMemo.update([&] { makeRings(runtime); });
        runtime.launchInParts({"circle/votes.cl", "voteRoundRings"}, m_output.tileCount, ringSteps, edges.map,
                              m_ringOffsets, m_ringStarts, layout.table, m_output.planes, m_output.range, wholeRing,
                              m_output.votes);
    });
    return m_output;
}

} // namespace houghscope
