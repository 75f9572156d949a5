#include "core/evidence/coarse_level.h"

#include "core/edges/layout.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/geometry/point_grid.h"
#include "core/kind.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace houghscope {
namespace {

/// The longer side of the coarse level is at most this.
constexpr unsigned screenSide = 1100;
/// The full-size search copes with what is only twice as large.
constexpr int minLevel = 2;

const Segment& endsOf(const Proposal& proposal)
{
    return std::get<Segment>(proposal.outline);
}

double supportOf(const Proposal& proposal)
{
    return std::popcount(proposal.supported) * lengthOf(endsOf(proposal));
}

Proposal enlarged(Proposal proposal, int level)
{
    const double scale = 1 << level;
    const double shift = (scale - 1) / 2;
    const Homography map{{scale, 0, shift, 0, scale, shift, 0, 0, 1}};
    const Segment ends{map(endsOf(proposal).from), map(endsOf(proposal).to)};
    proposal.shape = kindOf(proposal.shape).mapped(proposal.shape, map);
    proposal.outline = ends;
    if (proposal.extent)
        proposal.extent = ends;
    proposal.tolerance *= scale;
    proposal.level = level;
    return proposal;
}

/// The indices of the `fine` ones whose `middles`, which the grid holds, lie on the whole and that run its way.
std::vector<std::size_t> scrapsOf(const Proposal& whole, std::span<const Proposal> fine, std::span<const Point> middles,
                                  const PointGrid& grid, Size frame)
{
    const Kind& kind = kindOf(whole.shape);
    const double tolerance = (straightStrokeWidth / 2 + WIDE_TOLERANCE) * (1 << whole.level);
    const double extent = kind.isUnbounded ? frame.width + frame.height : lengthOf(endsOf(whole)) / 2 + tolerance;
    const Point middle = middleOf(whole.outline);
    const Point direction = normalized(endsOf(whole).to - middle);
    std::vector<std::size_t> scraps;
    const Point halfSides{extent * std::abs(direction.x) + tolerance, extent * std::abs(direction.y) + tolerance};
    grid.forEachInBox(middle, halfSides, [&](std::size_t i) {
        const Point offset = middles[i] - middle;
        const Point along = endsOf(fine[i]).to - endsOf(fine[i]).from;
        if (std::abs(cross(direction, offset)) <= tolerance && std::abs(dot(direction, offset)) <= extent &&
            std::abs(cross(direction, along)) <= std::min(kind.maxTurn * length(along), 2 * tolerance))
            scraps.push_back(i);
    });
    return scraps;
}

} // namespace

int coarseLevel(Size size, const Params& params)
{
    const auto level = static_cast<int>(std::bit_width((std::max(size.width, size.height) - 1) / screenSide));
    return level >= minLevel && level < maxLevelCount(size) && params.gradient.source == EdgeSource::Canny ? level : 0;
}

void addCoarse(std::vector<Proposal>& fine, std::span<const Proposal> coarse, int level, Size frame,
               const std::function<double(const Proposal&)>& keyOf)
{
    std::vector<Point> middles(fine.size());
    std::ranges::transform(fine, middles.begin(), [](const Proposal& one) { return middleOf(one.outline); });
    const PointGrid grid(middles, frame);

    std::vector<bool> isReplaced(fine.size());
    std::vector<Proposal> wholes;
    for (const Proposal& small : coarse) {
        if (small.rejection || small.significance < minSignificance({}))
            continue;
        const Proposal whole = enlarged(small, level);
        const std::vector<std::size_t> scraps = scrapsOf(whole, fine, middles, grid, frame);
        // A full-size shape that shows most of it does so more exactly.
        if (std::ranges::any_of(scraps, [&](std::size_t i) {
                return fine[i].significance >= minSignificance({}) && supportOf(fine[i]) >= MAJORITY * supportOf(whole);
            }))
            continue;
        wholes.push_back(whole);
        for (const std::size_t i : scraps)
            isReplaced[i] = true;
    }
    const auto isKept = [&](const Proposal& one) { return !isReplaced[&one - fine.data()]; };
    std::vector<Proposal> all;
    all.reserve(fine.size() + wholes.size());
    std::ranges::merge(wholes, fine | std::views::filter(isKept), std::back_inserter(all), std::greater{}, keyOf,
                       keyOf);
    fine = std::move(all);
}

} // namespace houghscope
