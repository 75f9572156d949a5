#include "core/evidence/conic_finder.h"

#include "core/shapes/ranking.h"
#include "core/shapes/significance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace houghscope {
namespace {

/// A fit gets a verdict down to this many decibels below the least significance.
constexpr double nearMiss = 15;

/// What the picture's fits say of the chance that one of a given size is real.
class SizePrior {
public:
    explicit SizePrior(std::span<const gpu::ConicFit> fits)
    {
        for (const gpu::ConicFit& fit : fits) {
            Tally& tally = m_tallies.at(classOf(fit));
            tally.real += chanceOf(fit.logOdds);
            tally.unreal += certain - chanceOf(fit.nearLogOdds);
        }
    }

    /// What to add to the fit's log odds.
    double shift(const gpu::ConicFit& fit) const
    {
        // As if every picture also held so many real and false fits of each size.
        constexpr double usualReal = 1;
        constexpr double usualUnreal = 10;
        Tally others{-chanceOf(fit.logOdds), chanceOf(fit.nearLogOdds) - certain};
        for (const Tally& tally : std::span(m_tallies).subspan(classOf(fit) - 1, 3)) {
            others.real += tally.real;
            others.unreal += tally.unreal;
        }
        const auto excess = [](std::int64_t sum, double usual) {
            return 1 + static_cast<double>(sum) / certain / usual;
        };
        const double logRatio = std::log(excess(others.real, usualReal) / excess(others.unreal, usualUnreal));
        // A crowd must not vouch for any scrap of edge that has its size.
        return logRatio > 0 ? logRatio * fit.score : logRatio;
    }

private:
    /// In whole parts of this, so that the order of the fits cannot change a sum.
    static constexpr std::int64_t certain = 4096;
    static constexpr int classCount = 40;
    struct Tally {
        std::int64_t real = 0;
        std::int64_t unreal = 0;
    };

    static std::int64_t chanceOf(float logOdds) { return std::lround(certain / (1 + std::exp(-logOdds))); }
    /// Two to an octave, with a spare one at either end.
    static int classOf(const gpu::ConicFit& fit)
    {
        return 1 + doublings(1.0 * fit.conic.radius * fit.conic.radius, classCount - 2);
    }

    std::array<Tally, classCount> m_tallies{};
};

/// The verifier tells an object's outline from a shadow's, but not one fit from another that is a pixel away. The
/// edges do, by how many they are and how closely they lie.
double exactnessOf(const gpu::ConicFit& fit)
{
    constexpr double minScatter = 0.1;
    constexpr double scatterWeight = 2;
    constexpr double coverWeight = 4;
    constexpr double strokeWeight = 1;
    constexpr double sideWeight = 7;
    return fit.exactLogOdds + coverWeight * fit.covered -
           scatterWeight * std::log((fit.scatter + minScatter) * (1 << fit.level)) +
           (fit.strokeWidth > 0 ? strokeWeight : -sideWeight * fit.farShare);
}

auto tieBreak(const gpu::ConicFit& fit)
{
    return std::tie(fit.conic.y, fit.conic.x, fit.conic.radius, fit.conic.ovalX, fit.conic.ovalY, fit.polarity);
}

} // namespace

std::vector<WeighedFit> weighFits(std::span<const gpu::ConicFit> fits, const Params& params, double priorWeight)
{
    const SizePrior prior(fits);
    const double minListed = std::min(leastSignificance(params), leastSignificance({})) - nearMiss;
    std::vector<const gpu::ConicFit*> listed;
    std::vector<double> significances;
    for (const gpu::ConicFit& fit : fits) {
        const double significance = decibels(fit.logOdds + priorWeight * prior.shift(fit));
        if (significance >= minListed) {
            listed.push_back(&fit);
            significances.push_back(significance);
        }
    }
    std::vector<WeighedFit> weighed;
    weighed.reserve(listed.size());
    for (const int index :
         descendingOrder(significances, [&](int a, int b) { return tieBreak(*listed[a]) < tieBreak(*listed[b]); }))
        weighed.push_back({listed[index], significances[index]});
    return weighed;
}

Contender conicContender(const Candidate& candidate, const EllipticArc& outline, const gpu::ConicFit& fit)
{
    // It claims the edges within the fit's last window, and within so many residuals beyond, up to a share of its
    // shorter semi-axis: however rough it is, outlines farther off are its neighbours.
    constexpr double window = 1.5;
    constexpr double residuals = 6;
    constexpr double maxShare = 0.15;
    Contender contender{candidate, outline};
    contender.supported = std::uint64_t{fit.lastSections} << 32U | fit.firstSections;
    const double blur = window * ((1 << fit.level) - 1);
    contender.reach = window + fit.strokeWidth / 2 + std::min(blur + residuals * fit.residual, maxShare * outline.b);
    contender.exactness = exactnessOf(fit);
    return contender;
}

} // namespace houghscope
