#include "core/evidence/conic_finder.h"

#include "core/evidence/look_alikes.h"
#include "core/evidence/ranking.h"
#include "core/evidence/significance.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace houghscope {
namespace {

/// A fit gets a verdict down to this many decibels below the least significance.
constexpr double nearMiss = 20;

double minListedSignificance(const Params& params)
{
    return std::min(minSignificance(params), minSignificance({})) - nearMiss;
}

/// In decibels. The verifier takes a few scraps of a polygon's sides for a rough round thing.
double brokenCost(double score)
{
    // For all of the outline that its edges fall short of a majority by.
    constexpr double cost = 45;
    return cost * std::max(MAJORITY - score, 0.0);
}

/// The verifier tells an object's outline from a shadow's, but not one fit from another that is a pixel away. The
/// edges do, by how many they are and how closely they lie.
double exactnessOf(const gpu::ConicFit& fit, double residual)
{
    constexpr double nearWeight = 0.5;
    constexpr double scatterWeight = 2.5;
    constexpr double coverWeight = 4;
    constexpr double strokeWeight = 1;
    return fit.exactLogOdds + nearWeight * fit.nearLogOdds + coverWeight * fit.covered -
           scatterWeight * std::log(residual + 2 * finestOffset * (1 << fit.level)) +
           (fit.strokeWidth > 0 ? strokeWeight : 0);
}

auto tieBreak(const gpu::ConicFit& fit)
{
    return std::tie(fit.conic.y, fit.conic.x, fit.conic.radius, fit.conic.ovalX, fit.conic.ovalY, fit.polarity);
}

} // namespace

float minRoughLogOdds(const Params& params)
{
    return static_cast<float>(minListedSignificance(params) / decibels(1));
}

std::vector<WeighedFit> weighFits(std::span<const gpu::ConicFit> fits, const Params& params, double priorWeight,
                                  Size frame)
{
    std::vector<double> logOdds(fits.size());
    std::ranges::transform(fits, logOdds.begin(), &gpu::ConicFit::logOdds);
    std::vector<gpu::ConicFit> ranked;
    ranked.reserve(fits.size());
    for (const int index :
         descendingOrder(logOdds, [&](int a, int b) { return tieBreak(fits[a]) < tieBreak(fits[b]); }))
        ranked.push_back(fits[index]);

    const std::vector<double> shifts = priorShifts(ranked, minRoughLogOdds({}), frame);
    const double minListed = minListedSignificance(params);

    std::vector<WeighedFit> weighed;
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        if (const double significance =
                decibels(ranked[i].logOdds + priorWeight * shifts[i]) - brokenCost(ranked[i].score);
            significance >= minListed)
            weighed.push_back({ranked[i], significance});
    }
    return weighed;
}

Proposal conicProposal(const Candidate& candidate, const EllipticArc& outline, const gpu::ConicFit& fit)
{
    // It claims the edges within the fit's last window, and within so many residuals beyond.
    constexpr double residuals = 7;
    // Its place is unsure by this share of its shorter semi-axis, times what its score lacks.
    constexpr double slackShare = 0.3;
    Proposal proposal{candidate, outline};
    proposal.supported = std::uint64_t{fit.lastSections} << 32U | fit.firstSections;
    const double residual = kindOf(candidate.shape).roughness(candidate.shape);
    const double blur = double{WIDE_TOLERANCE} * ((1 << fit.level) - 1);
    proposal.tolerance =
        WIDE_TOLERANCE + fit.strokeWidth / 2 + std::min(blur + residuals * residual, maxClaimShare * outline.b);
    proposal.slack = slackShare * (1 - fit.score) * outline.b;
    // Five parameters can bend through the edges of several shapes, so half is not enough.
    proposal.minOwnShare = MAJORITY;
    proposal.exactness = exactnessOf(fit, residual);
    return proposal;
}

} // namespace houghscope
