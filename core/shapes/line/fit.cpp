#include "core/shapes/line/fit.h"

#include "kernels/common/shared.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace houghscope {
namespace {

// A point votes for this share of all angles.
constexpr double gatedShare = 2 * LINE_VOTE_TURN / std::numbers::pi;
// Room for peaks that tie with the last one wanted.
constexpr std::size_t peakCapacity = 32'768;

/// A peak just outside a range may be fitted to a line inside it.
std::vector<cl_uchar> wantedAngles(const LineVotes& votes, const std::vector<AngleRange>& ranges)
{
    std::vector<cl_uchar> wanted(votes.grid.angles, ranges.empty());
    const double margin = votes.space.thetaStep + 1;
    for (int angle = 0; angle < votes.grid.angles; ++angle) {
        const double theta = votes.thetaDeg(angle);
        for (const AngleRange& range : ranges) {
            const auto isNear = [&](double end) { return std::abs(std::remainder(theta - end, 180)) <= margin; };
            if (range.contains(theta) || isNear(range.from) || isNear(range.to))
                wanted[angle] = 1;
        }
    }
    return wanted;
}

} // namespace

Revision LineFitStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                           const LineVotes& votes, const std::vector<AngleRange>& angles, int peakCount)
{
    return m_memo.update(votes.revision, angles, peakCount, [&] {
        runtime.enterStage("line peaks");
        m_angleMemo.update(votes.space, angles, [&] { runtime.write(m_wantedAngles, wantedAngles(votes, angles)); });
        const Size cells{votes.grid.bins, votes.grid.angles};
        const gpu::Level& level = layout.levels.at(votes.level);
        const double perPoint = gatedShare / std::sqrt(1.0 * level.width * level.height);
        const auto rhoStep = static_cast<float>(votes.space.rhoStep);
        m_peaks.reset(runtime, Size{divideUp(cells.width, 2), divideUp(cells.height, 2)}.area());
        m_highest.reset(runtime, peakCapacity);
        m_fits.reset(runtime, 2 * peakCapacity);
        runtime.launch({"line/peaks.cl", "findCandidates"}, runtime.tileCount(cells), votes.votes, votes.grid, rhoStep,
                       m_wantedAngles, edges.counts, votes.level, static_cast<float>(perPoint), m_peaks.capacity(),
                       m_peaks.buffer());
        runtime.launch({"line/peaks.cl", "keepHighest", Team::Large}, 1, m_peaks.buffer(), peakCount,
                       m_highest.capacity(), m_highest.buffer());

        runtime.enterStage("line fit");
        runtime.launch({"line/fit.cl", "fitLines", Team::Medium}, runtime.listTeams(Team::Medium), edges.bits,
                       features.values, level, features.hasPolarity, m_highest.buffer(), m_highest.capacity(),
                       votes.trig, votes.grid, rhoStep, m_fits.capacity(), m_fits.buffer());
        m_fits.startReading(runtime);
    });
}

} // namespace houghscope
