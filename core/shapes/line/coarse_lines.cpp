#include "core/shapes/line/coarse_lines.h"

#include "core/edges/layout.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/shapes/line/kind.h"
#include "core/shapes/line/selection.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace houghscope {
namespace {

/// The longer side of the coarse level is at most this.
constexpr unsigned screenSide = 1100;
/// The full-size search copes with what is only twice as large.
constexpr int minLevel = 2;
/// A full-size line with this share of a coarse one's votes shows it, and more exactly.
constexpr double shownShare = 0.8;

Proposal enlarged(Proposal proposal, int level)
{
    const int scale = 1 << level;
    const Point shift{(scale - 1) / 2.0, (scale - 1) / 2.0};
    auto& line = std::get<Line>(proposal.shape);
    line = {scale * line.rho + dot(shift, normalOf(line)), line.thetaDeg, scale * line.votes};
    const auto [from, to] = std::get<Segment>(proposal.outline);
    const Segment ends{scale * from + shift, scale * to + shift};
    proposal.outline = ends;
    proposal.extent = ends;
    proposal.tolerance *= scale;
    proposal.level = level;
    return proposal;
}

} // namespace

int coarseLineLevel(Size size, const Params& params)
{
    const auto level = static_cast<int>(std::bit_width((std::max(size.width, size.height) - 1) / screenSide));
    const bool hasLevel = level >= minLevel && level < maxLevelCount(size);
    return hasLevel && params.of<Line>().refine && params.gradient.source == EdgeSource::Canny ? level : 0;
}

void addCoarseLines(std::vector<Proposal>& lines, const std::vector<Proposal>& coarse, int level)
{
    const double tolerance = (straightStrokeWidth / 2 + straightTolerance) * (1 << level);
    for (const Proposal& small : coarse) {
        if (small.significance < minSignificance({}))
            continue;
        const Proposal whole = enlarged(small, level);
        const double rho = std::get<Line>(whole.shape).rho;
        const Point normal = normalOf(std::get<Line>(whole.shape));
        const auto liesAlong = [&](const Proposal& other) {
            const auto [from, to] = std::get<Segment>(other.outline);
            return other.level == 0 &&
                   std::max(std::abs(dot(from, normal) - rho), std::abs(dot(to, normal) - rho)) <= tolerance;
        };
        if (const auto longest = std::ranges::find_if(lines, liesAlong);
            longest != lines.end() && votesOf(*longest) >= shownShare * votesOf(whole))
            continue;
        std::erase_if(lines, liesAlong);
        lines.push_back(whole);
    }
    std::ranges::stable_sort(lines, std::greater{}, votesOf);
}

} // namespace houghscope
