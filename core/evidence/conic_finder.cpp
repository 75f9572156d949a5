#include "core/evidence/conic_finder.h"

#include "core/shapes/ranking.h"
#include "core/shapes/significance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace houghscope {
namespace {

double knob(const char* name, double usual) // TEMPORARY
{
    const char* text = std::getenv(name);
    return text != nullptr ? std::stod(text) : usual;
}

/// A fit gets a verdict down to this many decibels below the least significance.
const double nearMiss = knob("HS_MISS", 15);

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
        static const double priorReal = knob("HS_PR", 1), priorUnreal = knob("HS_PU", 10), gain = knob("HS_PG", 1);
        Tally others{-chanceOf(fit.logOdds), chanceOf(fit.nearLogOdds) - certain};
        for (const Tally& tally : std::span(m_tallies).subspan(classOf(fit) - 1, 3)) {
            others.real += tally.real;
            others.unreal += tally.unreal;
        }
        return gain * std::log((1 + others.real / (certain * priorReal)) / (1 + others.unreal / (certain * priorUnreal)));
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
    static const double scatterWeight = knob("HS_KS", 2);
    static const double coverWeight = knob("HS_KC", 4);
    static const double strokeWeight = knob("HS_KB", 2.5);
    return fit.exactLogOdds + coverWeight * fit.covered - scatterWeight * std::log((fit.scatter + minScatter) * (1 << fit.level)) +
           (fit.strokeWidth > 0 ? strokeWeight : 0);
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
    static const double mix = knob("HS_MIX", 0);
    static const double bias = knob("HS_BIAS", 0);
    for (const gpu::ConicFit& fit : fits) {
        const double significance = decibels(std::lerp(fit.logOdds, fit.nearLogOdds, mix) + bias + priorWeight * prior.shift(fit));
        if (std::getenv("HS_FITS")) fprintf(stderr, "%.2f %.2f r %.2f oval %.2f L%d pol %d cov %.2f sc %.2f scat %.2f stroke %.1f | sig %.0f real %.1f exact %.1f near %.1f\n", fit.conic.x, fit.conic.y, fit.conic.radius, std::hypot(fit.conic.ovalX, fit.conic.ovalY), fit.level, fit.polarity, fit.covered, fit.score, fit.scatter, fit.strokeWidth, significance, fit.logOdds, fit.exactLogOdds, fit.nearLogOdds); // TEMPORARY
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
    static const double residuals = knob("HS_RES", 6);
    static const double maxShare = knob("HS_SHARE", 0.15);
    Contender contender{candidate, outline};
    contender.supported = std::uint64_t{fit.lastSections} << 32U | fit.firstSections;
    const double blur = window * ((1 << fit.level) - 1);
    contender.reach = window + fit.strokeWidth / 2 + std::min(blur + residuals * fit.residual, maxShare * outline.b);
    contender.exactness = exactnessOf(fit);
    return contender;
}

} // namespace houghscope
