#include "core/evidence/conic_finder.h"

#include "core/evidence/ranking.h"
#include "core/evidence/significance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <unordered_map>

namespace houghscope {
namespace {

/// A fit gets a verdict down to this many decibels below the least significance.
constexpr double nearMiss = 15;
/// Of one size, in an average picture.
constexpr double usualRealFits = 0.3;

double minListedSignificance(const Params& params)
{
    return std::min(minSignificance(params), minSignificance({})) - nearMiss;
}

/// What the picture's fits say of the chance that one of a given size is real.
class SizePrior {
public:
    SizePrior(std::span<const gpu::ConicFit> fits, double usualFalseFits)
        : m_usualFalseFits(usualFalseFits)
    {
        for (const gpu::ConicFit& fit : fits) {
            Tally& tally = m_tallies.at(classOf(fit));
            tally.unreal += certain - chanceOf(fit.nearLogOdds);
            const std::int64_t chance = chanceOf(fit.logOdds);
            if (chance < minChance)
                continue;
            Object& object = m_objects[cellOf(fit, classOf(fit))];
            tally.real += std::max<std::int64_t>(chance - object.best, 0);
            object = {std::max(object.best, chance), object.sum + chance};
        }
    }

    /// What to add to the fit's log odds.
    double shift(const gpu::ConicFit& fit) const
    {
        Tally alike;
        for (int sizeClass = classOf(fit) - 1; sizeClass <= classOf(fit) + 1; ++sizeClass) {
            const auto own = m_objects.find(cellOf(fit, sizeClass));
            alike.real +=
                m_tallies.at(sizeClass).real + (own == m_objects.end() ? 0 : own->second.sum - own->second.best);
            alike.unreal += m_tallies.at(sizeClass).unreal;
        }
        const auto excess = [](std::int64_t sum, double usual) {
            return 1 + static_cast<double>(sum) / certain / usual;
        };
        const double logRatio = std::log(excess(alike.real, usualRealFits) / excess(alike.unreal, m_usualFalseFits));
        // A crowd must not vouch for any scrap of edge that has its size.
        return logRatio > 0 ? logRatio * fit.score : logRatio;
    }

private:
    /// In whole parts of this, so that the order of the fits cannot change a sum.
    static constexpr std::int64_t certain = 4096;
    static constexpr std::int64_t minChance = certain / 64;
    static constexpr int classCount = 40;
    struct Tally {
        std::int64_t real = 0;
        std::int64_t unreal = 0;
    };

    /// The chances of the fits in one place. They support each other, but elsewhere count once, and not as a crowd.
    struct Object {
        std::int64_t best = 0;
        std::int64_t sum = 0;
    };

    static std::int64_t chanceOf(float logOdds) { return std::lround(certain / (1 + std::exp(-logOdds))); }
    /// Two to an octave, with a spare one at either end.
    static int classOf(const gpu::ConicFit& fit)
    {
        return 1 + doublings(1.0 * fit.conic.radius * fit.conic.radius, classCount - 2);
    }

    /// Squares about as wide as the outlines of that class.
    static std::int64_t cellOf(const gpu::ConicFit& fit, int sizeClass)
    {
        const auto along = [&](float at) { return std::lround(std::ldexp(at, -(sizeClass + 1) / 2)) & 0xffffff; };
        return (along(fit.conic.x) << 24 | along(fit.conic.y)) * classCount + sizeClass;
    }

    double m_usualFalseFits;
    std::unordered_map<std::int64_t, Object> m_objects;
    std::array<Tally, classCount> m_tallies{};
};

/// The verifier tells an object's outline from a shadow's, but not one fit from another that is a pixel away. The
/// edges do, by how many they are and how closely they lie.
double exactnessOf(const gpu::ConicFit& fit, double residual)
{
    constexpr double minScatter = 0.1;
    constexpr double scatterWeight = 2;
    constexpr double coverWeight = 4;
    constexpr double strokeWeight = 1;
    constexpr double sideWeight = 7;
    return fit.exactLogOdds + coverWeight * fit.covered -
           scatterWeight * std::log(residual + minScatter * (1 << fit.level)) +
           (fit.strokeWidth > 0 ? strokeWeight : -sideWeight * fit.farShare);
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
                                  double usualFalseFits)
{
    const SizePrior prior(fits, usualFalseFits);
    const double minListed = minListedSignificance(params);
    std::vector<const gpu::ConicFit*> listed;
    std::vector<double> significances;
    for (const gpu::ConicFit& fit : fits) {
        if (fit.isRough != 0)
            continue;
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

Proposal conicProposal(const Candidate& candidate, const EllipticArc& outline, const gpu::ConicFit& fit)
{
    // It claims the edges within the fit's last window, and within so many residuals beyond, up to a share of its
    // shorter semi-axis: however rough it is, outlines farther off are its neighbours.
    constexpr double window = 1.5;
    constexpr double residuals = 6;
    constexpr double maxShare = 0.15;
    // Five parameters can bend through the edges of several shapes, so well over half of its support must be its own.
    constexpr double minOwnShare = 0.7;
    Proposal proposal{candidate, outline};
    proposal.supported = std::uint64_t{fit.lastSections} << 32U | fit.firstSections;
    const double residual = kindOf(candidate.shape).roughness(candidate.shape);
    const double blur = window * ((1 << fit.level) - 1);
    proposal.tolerance = window + fit.strokeWidth / 2 + std::min(blur + residuals * residual, maxShare * outline.b);
    proposal.minOwnShare = minOwnShare;
    proposal.exactness = exactnessOf(fit, residual);
    return proposal;
}

} // namespace houghscope
