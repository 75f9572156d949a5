#include "core/metrology/optics.h"

#include "core/metrology/statistics.h"

namespace houghscope {
namespace {

/// Profiles are fitted at these gammas, and their misfits interpolated to every fifth hundredth.
constexpr std::array fittedGammas{1.0, 1.3, 1.6, 1.9, 2.2, 2.5, 2.8};
constexpr int hundredthsPerStep = 5;
constexpr std::size_t maxProfiles = 32;
/// How likely a gamma is before the edges are seen: the file's, 1 or sRGB's, and all the others together.
constexpr double fileOdds = 30;
constexpr double usualOdds = 1;
constexpr double otherOdds = 0.01;
/// Compression, shadows and the lens mimic another gamma. They can account for this share of the least misfit, and for
/// this share of the contrast however good the fit is.
constexpr double mimickedShare = 0.025;
constexpr double mimickedContrast = 3e-4;
/// In pixels. The sharper an edge is than this, the more of its shape lies in the detail that compression drops.
constexpr double sharpBlur = 1;
/// Noise is about this share of a misfit, and would count against a high gamma.
constexpr double noiseShare = 0.15;
/// The share of the posterior that lies within two stated errors.
constexpr double coverage = 0.95;
/// Only a linear camera's curve is just a power. For any other, the logarithm of the gamma is this unsure at least.
constexpr double curveError = 0.06;

/// An edge's variance may be this much above that of the sharper ones, as a factor and then in pixels, by focus alone.
constexpr double focusFactor = 1.25;
constexpr double focusMargin = 0.1;
/// What white hides of a step is a guess from the shape of the rest, and may be wrong by this share.
constexpr double clippingError = 1;

/// At each of fittedGammas.
using Misfits = std::array<double, fittedGammas.size()>;

/// By how much a gamma raises the variance of the profile's noise, against its contrast.
double noiseGainOf(const EdgeProfile& profile, double gamma)
{
    const double meanSlope =
        (lightOf(profile.bright, gamma) - lightOf(profile.dark, gamma)) / (profile.bright - profile.dark);
    double sum = 0;
    double count = 0;
    for (const EdgeProfile::Bin& bin : profile.bins) {
        sum += bin.count * std::pow(gamma * std::pow(std::abs(bin.level), gamma - 1) / meanSlope, 2);
        count += bin.count;
    }
    return sum / count;
}

std::optional<Misfits> misfitsOf(const EdgeProfile& profile)
{
    Misfits misfits{};
    for (std::size_t i = 0; i < misfits.size(); ++i) {
        const std::optional<StepFit> fit = fitStep(profile, fittedGammas.at(i));
        if (!fit || !std::isfinite(fit->misfit))
            return std::nullopt;
        misfits.at(i) = fit->misfit / std::pow(noiseGainOf(profile, fittedGammas.at(i)), noiseShare);
    }
    return misfits;
}

/// A profile that no gamma makes symmetric, or whose sides are uneven, has a shadow or a chamfer, and hardly counts.
Misfits pooledMisfits(std::span<const EdgeProfile> profiles)
{
    Misfits pooled{};
    double weights = 0;
    const std::size_t count = std::min(profiles.size(), maxProfiles);
    for (std::size_t p = 0; p < count; ++p) {
        const EdgeProfile& profile = profiles[p * profiles.size() / count];
        const std::optional<Misfits> misfits = misfitsOf(profile);
        if (!misfits)
            continue;
        const double unexplained = std::ranges::min(*misfits) + std::pow(profile.unevenness / 2, 2);
        const double weight = std::pow(unexplained + mimickedContrast * mimickedContrast, -2);
        weights += weight;
        for (std::size_t i = 0; i < pooled.size(); ++i)
            pooled.at(i) += (misfits->at(i) - pooled.at(i)) * weight / weights;
    }
    return pooled;
}

/// On the parabola through the nearest three.
double misfitAt(const Misfits& misfits, double gamma)
{
    const double place = std::clamp((gamma - fittedGammas[0]) / (fittedGammas[1] - fittedGammas[0]), 0.0,
                                    static_cast<double>(misfits.size() - 1));
    const std::size_t middle = std::clamp<std::size_t>(std::lround(place), 1, misfits.size() - 2);
    const double x = place - static_cast<double>(middle);
    const auto [before, here, after] = std::array{misfits.at(middle - 1), misfits.at(middle), misfits.at(middle + 1)};
    return here + x * (after - before) / 2 + x * x * ((before + after) / 2 - here);
}

struct Hypothesis {
    double gamma = 1;
    double probability = 0;
};

/// By rising gamma.
std::vector<Hypothesis> posteriorOf(const Misfits& misfits, double blur, std::optional<double> fileGamma)
{
    std::vector<Hypothesis> all{{1, usualOdds}, {displayGamma, usualOdds}};
    if (fileGamma >= fittedGammas.front() && fileGamma <= fittedGammas.back())
        all.push_back({fileGamma.value_or(1), fileOdds});
    const auto first = static_cast<int>(std::lround(100 * fittedGammas.front()));
    const auto last = static_cast<int>(std::lround(100 * fittedGammas.back()));
    for (int hundredths = first; hundredths <= last; hundredths += hundredthsPerStep)
        all.push_back({hundredths / 100.0, otherOdds * hundredthsPerStep / (last - first)});
    std::ranges::stable_sort(all, {}, &Hypothesis::gamma);

    const auto misfitOf = [&](const Hypothesis& one) { return misfitAt(misfits, one.gamma); };
    const double least = misfitOf(std::ranges::min(all, {}, misfitOf));
    const double share = mimickedShare * std::max(1.0, std::pow(sharpBlur / blur, 2));
    const double variance = share * std::ranges::min(misfits) + mimickedContrast * mimickedContrast;
    double sum = 0;
    for (Hypothesis& one : all)
        sum += one.probability *= std::exp((least - misfitOf(one)) / (2 * variance));
    for (Hypothesis& one : all)
        one.probability /= sum;
    return all;
}

/// That of the hypothesis at which their probabilities add up to this share.
double gammaAfter(std::span<const Hypothesis> hypotheses, double share)
{
    for (const Hypothesis& one : hypotheses) {
        share -= one.probability;
        if (share <= 0)
            return one.gamma;
    }
    return hypotheses.back().gamma;
}

} // namespace

Optics estimateGamma(std::span<const EdgeProfile> profiles, std::optional<double> fileGamma)
{
    // Such edges were drawn, or shrunk, in levels, whatever the file says.
    if (2 * std::ranges::count_if(profiles, &EdgeProfile::hasLensBlur) <= std::ssize(profiles))
        return {};
    std::vector<double> blurs(profiles.size());
    std::ranges::transform(profiles, blurs.begin(), &EdgeProfile::blur);
    std::vector<Hypothesis> posterior = posteriorOf(pooledMisfits(profiles), medianOf(std::move(blurs)), fileGamma);
    // The median, so that a usual gamma is taken as it is.
    const double gamma = gammaAfter(posterior, 0.5);
    const auto errorOf = [&](double other) { return std::abs(std::log(other / gamma)); };
    std::ranges::stable_sort(posterior, {}, [&](const Hypothesis& one) { return errorOf(one.gamma); });
    const double error = std::hypot(errorOf(gammaAfter(posterior, coverage)) / 2, gamma == 1 ? 0 : curveError);
    return {gamma, error};
}

EdgeBias edgeBiasOf(std::span<const EdgeProfile> profiles, const Optics& optics)
{
    if (profiles.empty())
        return {};
    std::vector<double> clippedShifts;
    double doubts = 0;
    for (const EdgeProfile& profile : profiles) {
        const std::optional<StepFit> fit = fitStep(profile, optics.gamma);
        if (!fit) {
            doubts += profile.isWhite ? profile.blur : 0;
            continue;
        }
        double doubt = 0;
        if (optics.gammaError > 0)
            doubt = fitStep(profile, optics.gamma * std::exp(optics.gammaError)).value_or(*fit).shift - fit->shift;
        if (fit->isClipped) {
            clippedShifts.push_back(fit->shift);
            doubt = std::hypot(doubt, clippingError * fit->shift, fit->shiftError);
        }
        doubts += std::abs(doubt);
    }
    // What is wider than the lens makes it is a chamfer, and the edge may be anywhere in that.
    const double blur = profiles.front().blur;
    const double excess = optics.blur > 0 ? blur * blur - focusFactor * optics.blur * optics.blur - focusMargin : 0;
    return {medianOf(std::move(clippedShifts)),
            std::hypot(std::sqrt(std::max(excess, 0.0)), doubts / static_cast<double>(profiles.size()))};
}

} // namespace houghscope
