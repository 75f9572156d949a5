#include "core/shapes/line/votes.h"

#include "core/error.h"
#include "core/geometry.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::size_t maxCells = std::size_t{1} << 28U;

// The float32 steps and sums here are those of OpenCV's HoughLines, which decide on which side of a bin a vote falls.
std::vector<cl_float4> trigTable(const LineSpaceParams& space, int angles)
{
    const auto step = static_cast<float>(toRadians(space.thetaStep));
    const double perRho = 1.0F / static_cast<float>(space.rhoStep);
    std::vector<cl_float4> table;
    table.reserve(angles);
    for (auto theta = static_cast<float>(toRadians(space.thetaMin)); std::ssize(table) < angles; theta += step) {
        const double cosine = std::cos(static_cast<double>(theta));
        const double sine = std::sin(static_cast<double>(theta));
        table.push_back({{static_cast<float>(cosine * perRho), static_cast<float>(sine * perRho),
                          static_cast<float>(cosine), static_cast<float>(sine)}});
    }
    return table;
}

} // namespace

double LineVotes::rho(int bin) const
{
    const int origin = (grid.bins - 1) / 2;
    return (bin - origin) * space.rhoStep;
}

gpu::LineGrid lineGrid(const Runtime& runtime, Size size, const LineSpaceParams& space)
{
    const double step = static_cast<float>(toRadians(space.thetaStep));
    int angles = static_cast<int>(std::floor((toRadians(space.thetaMax) - toRadians(space.thetaMin)) / step)) + 1;
    if (angles > 1 && std::abs(std::numbers::pi - (angles - 1) * step) < step / 2)
        --angles;

    const auto rhoStep = static_cast<float>(space.rhoStep);
    const auto usualBins = std::lrint(static_cast<float>(2 * (size.width + size.height) + 1) / rhoStep);
    // A coarse step on a thin picture would leave the farthest pixels outside.
    const auto neededBins = 2 * std::lround(std::hypot(size.width - 1, size.height - 1) / rhoStep + 0.01) + 1;
    const int bins = static_cast<int>(std::max(usualBins, neededBins));

    const std::size_t allowed = std::min(maxCells, runtime.maxBufferBytes() / (2 * sizeof(cl_int)));
    if (Size{bins, angles}.area() > allowed)
        throw LimitError("the line accumulator would have " + std::to_string(angles) + " x " + std::to_string(bins) +
                         " cells, over the limit of " + std::to_string(allowed / 1'000'000) +
                         " million; raise rho-step or theta-step");
    return {angles, bins};
}

const LineVotes& LineVoteStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features* gate,
                                    const LineSpaceParams& space, int level)
{
    const bool gated = gate != nullptr;
    m_output.revision = m_memo.update(edges.revision, gated, space, level, [&] {
        const gpu::Level& plane = layout.levels.at(level);
        const Size size{plane.width, plane.height};
        m_output.level = level;
        runtime.enterStage("line votes");
        gpu::LineGrid& grid = m_output.grid;
        m_gridMemo.update(size, space, [&] {
            m_output.space = space;
            grid = lineGrid(runtime, size, space);
            runtime.write(m_output.trig, trigTable(space, grid.angles));
            runtime.reserve(m_output.votes, Size{grid.bins + gpu::SpareLineCells, grid.angles}.area() * sizeof(cl_int));
        });

        const auto vote = [&](int teams, int share, const auto& extra) {
            // Fewer than half of the pixels are edges, unless they were given as such.
            runtime.launchInParts({"line/votes.cl", "vote", Team::Large}, teams, size.area() / 2, edges.points,
                                  plane.offset, edges.counts, level, gated, gated ? gate->values : edges.points,
                                  m_output.trig, grid, share, extra, m_output.votes);
        };
        if (runtime.isCpuVariant()) {
            // Gating sifts all points for each team, so fewer teams pay.
            const int anglesEach = gated ? 10 : 6;
            const double reachDeg = std::min(90.0, space.thetaStep * anglesEach / 2);
            const auto tolerance = static_cast<float>(std::sin(toRadians(reachDeg)) * (gpu::NormalScale + 1));
            vote(divideUp(grid.angles, anglesEach), anglesEach, tolerance);
        } else {
            // Drivers keep a little local memory for themselves.
            const int room = static_cast<int>(runtime.localBytes() / sizeof(cl_int)) - 256;
            const int pieces = divideUp(grid.bins, room);
            const int binsEach = divideUp(grid.bins, pieces);
            vote(grid.angles * pieces, binsEach, cl::Local(binsEach * sizeof(cl_int)));
        }
    });
    return m_output;
}

} // namespace houghscope
