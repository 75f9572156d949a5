#include "core/shapes/arc/judge.h"

#include "core/evidence/limits.h"
#include "core/evidence/significance.h"
#include "core/shapes/arc/kind.h"
#include "kernels/common/shared.h"
#include "kernels/common/tolerances.h"

#include <numbers>
#include <numeric>

namespace houghscope {
namespace {

/// Within this of the least significance a fit is doubtful, and gets a verdict.
constexpr double doubt = 5;

/// A smooth texture is made of curves of one size, and their edges are not independent, as the test assumes. It shows
/// in many fits of that size that just fail, and few that are sure.
class LookAlikes {
public:
    /// Four to an octave.
    static int classOf(double size)
    {
        return doublings(size * size * size * size, classes - 2 * tolerance) + tolerance;
    }

    void add(int size, double significance)
    {
        const double margin = significance - m_usualMin;
        if (margin > doubt)
            ++m_sure.at(size);
        else if (margin < 0 && margin > -doubt)
            ++m_poor.at(size);
    }

    /// The poor fits of about this size for each sure one, and at least 1.
    double excess(int size) const
    {
        const auto near = [size](const Counts& counts) {
            return std::accumulate(counts.begin() + size - tolerance, counts.begin() + size + tolerance + 1, 1);
        };
        return std::max(1.0, 1.0 * near(m_poor) / near(m_sure));
    }

private:
    static constexpr int tolerance = 2;
    static constexpr int classes = 64;
    using Counts = std::array<int, classes>;

    double m_usualMin = minSignificance({});
    Counts m_poor{};
    Counts m_sure{};
};

/// Of so many values for each of a curve's three sizes.
double costOfChoices(double choices)
{
    constexpr double freeParameters = 3;
    return freeParameters * std::numbers::log10e * std::log(std::max(static_cast<float>(choices), 1.0F));
}

/// The side of a pixel of the fit's level, in those of the picture.
double pixelsOf(const gpu::ArcFit& fit)
{
    return 1 << fit.evidence.level;
}

/// A sample is a hit by chance if one of the edges around is near enough and has the right direction. A small corner
/// has few samples, so, as in LSD, both tolerances close on what its edges need.
Agreement agreementOf(const gpu::CurveEvidence& evidence, double samplesPerPixel)
{
    // Even empty surroundings are taken to have an edge in so many pixels.
    constexpr double minDensity = 0.02;
    const double tolerance = std::clamp<double>(2 * evidence.residual, finestOffset, evidence.tolerance);
    const double turn = std::clamp<double>(2 * std::sqrt(evidence.misalignment), FINEST_TURN, MAX_TURN);
    const double nearby = std::min(1.0, 2 * tolerance * (evidence.density + minDensity));
    return {evidence.visible * samplesPerPixel, evidence.supported * samplesPerPixel, nearby * chanceOfDirection(turn)};
}

struct Trial {
    const gpu::ArcFit* fit;
    double significance;
    double cost;
    int size;
};

Proposal proposalOf(const Trial& trial)
{
    const auto& [circle, middleX, middleY, halfSweep, radiusError, evidence] = *trial.fit;
    const double middle = std::atan2(double{middleY}, double{middleX});
    Arc arc = arcOf({circle.x, circle.y}, circle.radius, toDegrees(middle - halfSweep), toDegrees(2.0 * halfSweep));
    arc.residual = evidence.residual * pixelsOf(*trial.fit);
    arc.radiusError = radiusError;

    Proposal proposal{{arc, trial.significance},
                      EllipticArc{arc.centre, arc.radius, arc.radius, 0, arc.startDeg, arc.sweepDeg}};
    proposal.supported = std::uint64_t{evidence.lastSections} << 32U | evidence.firstSections;
    proposal.searchCost = trial.cost;
    proposal.tolerance = evidence.strokeWidth / 2 + (evidence.tolerance + 0.5) * pixelsOf(*trial.fit);
    proposal.precedence = Precedence::Part;
    return proposal;
}

} // namespace

void judgeArcs(std::span<const gpu::ArcFit> fits, const Result& result, double spread, std::vector<Proposal>& proposals)
{
    const double samplesPerPixel = 1 / correlationLength(spread);
    const double placeCost = searchCost(2, result.frame.size);
    LookAlikes lookAlikes;
    std::vector<Trial> trials;
    for (const gpu::ArcFit& fit : fits) {
        // A straight edge would fit an arc that rises less above its chord.
        const double sine = std::sin(fit.halfSweep / 2);
        if (2 * sine * sine * fit.circle.radius < TOLERANCE * pixelsOf(fit))
            continue;
        // Besides its place: how far one end lies from the other, each way, and its rise.
        const double choices = fit.circle.radius * fit.halfSweep * samplesPerPixel;
        const double cost = placeCost + costOfChoices(choices);
        const double significance = minusLogTail(agreementOf(fit.evidence, samplesPerPixel)) - cost;
        trials.push_back({&fit, significance, cost, LookAlikes::classOf(choices)});
        lookAlikes.add(trials.back().size, significance);
    }
    for (Trial& trial : trials) {
        const double more = costOfChoices(lookAlikes.excess(trial.size));
        trial.significance -= more;
        trial.cost += more;
    }

    const double minListed = std::min(minSignificance(result.params), minSignificance({})) - doubt;
    std::erase_if(trials, [&](const Trial& trial) { return trial.significance < minListed; });
    std::ranges::sort(trials, {}, [](const Trial& trial) {
        const gpu::ArcFit& fit = *trial.fit;
        return std::tuple(-trial.significance, fit.circle.y, fit.circle.x, fit.circle.radius, fit.middleX, fit.middleY,
                          fit.halfSweep);
    });
    for (const Trial& trial : trials) {
        Proposal& proposal = proposals.emplace_back(proposalOf(trial));
        requireAtLeast(
            proposal, {"arc-sweep", "sweep", std::get<Arc>(proposal.shape).sweepDeg, result.params.of<Arc>().sweepMin});
    }
}

} // namespace houghscope
