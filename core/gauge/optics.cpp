#include "core/gauge/optics.h"

#include "core/gauge/statistics.h"

#include <limits>

namespace houghscope {
namespace {

/// The gammas that are tried, in hundredths.
constexpr int minHundredths = 100;
constexpr int maxHundredths = 280;
constexpr int hundredthsPerStep = 5;
constexpr std::size_t maxProfiles = 32;
/// How likely a gamma is before the edges are seen: the file's, 1 or sRGB's, and all the others together.
constexpr double fileOdds = 30;
constexpr double usualOdds = 1;
constexpr double otherOdds = 0.01;
/// What disturbs one profile may disturb all alike. So the error of a power that does not average out follows the
/// profile's own, by this factor and within these bounds. Clipping leaves it larger.
constexpr double sharedErrorFactor = 1.5;
constexpr double minPowerError = 0.01;
constexpr double maxPowerError = 0.06;
constexpr double clippedPowerError = 0.3;
/// Compression takes skew away and adds none: up to so many standard errors of the power, and this share of it all.
constexpr double lostSkewErrors = 2;
constexpr double maxLostSkew = 0.25;
/// Far from the true gamma, the first order overstates the skew up to so many times.
constexpr double maxOvershoot = 3;
/// So a gamma is sought near a display's, unless this one leaves less than this share of the misfit.
constexpr double lowGamma = 1.5;
constexpr double farBetter = 0.5;
/// The share of the posterior that lies within two stated errors.
constexpr double coverage = 0.95;
/// Only a linear camera's curve is just a power. For any other, the logarithm of the gamma is this unsure at least.
constexpr double curveError = 0.06;

/// An edge's variance may be this much above that of the sharper ones, as a factor and then in pixels, by focus alone.
constexpr double focusFactor = 1.25;
constexpr double focusMargin = 0.1;
/// What white hides of a step is a guess from the shape of the rest, and may be wrong by this share.
constexpr double clippingError = 1;

/// The mean over the profiles, each by how well it is known. Only their noise averages out.
PowerEstimate pooledPower(std::span<const EdgeProfile> profiles, double gamma)
{
    double weights = 0;
    double powers = 0;
    double noise = 0;
    double errors = 0;
    double misfits = 0;
    const std::size_t count = std::min(profiles.size(), maxProfiles);
    for (std::size_t p = 0; p < count; ++p) {
        const EdgeProfile& profile = profiles[p * profiles.size() / count];
        const std::optional<PowerEstimate> one = estimatePower(profile, gamma);
        if (!one || !std::isfinite(one->power + one->variance))
            continue;
        const double shared = std::clamp(sharedErrorFactor * std::sqrt(one->variance), minPowerError, maxPowerError);
        const double error = profile.isWhite && !profile.isDrawn ? clippedPowerError : shared;
        const double weight = 1 / (one->variance + error * error);
        weights += weight;
        powers += weight * one->power;
        noise += weight * weight * one->variance;
        errors += weight * error;
        misfits += weight * one->misfit;
    }
    if (weights == 0)
        return {1, std::numeric_limits<double>::infinity()};
    return {powers / weights, (noise + errors * errors) / (weights * weights), misfits / weights};
}

double chiSquare(const PowerEstimate& estimate, double minPower, double maxPower)
{
    return std::pow(estimate.power - std::clamp(estimate.power, minPower, maxPower), 2) / estimate.variance;
}

struct Hypothesis {
    double gamma = 1;
    double probability = 0;
};

/// By rising gamma. Whether the levels are skewed at all is asked of the levels themselves, since a flatter step in
/// another light can pass for a symmetric one. Which gamma skewed them is then asked in light.
std::vector<Hypothesis> posteriorOf(std::span<const EdgeProfile> profiles, std::optional<double> fileGamma)
{
    std::vector<Hypothesis> all{{1, usualOdds}, {displayGamma, usualOdds}};
    if (fileGamma >= minHundredths / 100.0 && fileGamma <= maxHundredths / 100.0)
        all.push_back({fileGamma.value_or(1), fileOdds});
    for (int hundredths = minHundredths; hundredths <= maxHundredths; hundredths += hundredthsPerStep)
        all.push_back({hundredths / 100.0, otherOdds * hundredthsPerStep / (maxHundredths - minHundredths)});
    std::ranges::stable_sort(all, {}, &Hypothesis::gamma);

    const PowerEstimate inLevels = pooledPower(profiles, 1);
    const PowerEstimate usual = pooledPower(profiles, displayGamma);
    const PowerEstimate low = pooledPower(profiles, lowGamma);
    const bool isLow = low.misfit < farBetter * usual.misfit;
    const PowerEstimate& inLight = isLow ? low : usual;
    const auto misfitOf = [&](const Hypothesis& one) {
        if (one.gamma == 1)
            return chiSquare(inLevels, 1, 1);
        const double power = 1 / one.gamma;
        const double lost = std::min(lostSkewErrors * std::sqrt(usual.variance), maxLostSkew * (1 - power));
        return chiSquare(inLevels, std::lerp(1, power, maxOvershoot), power + lost) +
               chiSquare(inLight, power, isLow ? power : power + lost);
    };
    const double minimum = misfitOf(std::ranges::min(all, {}, misfitOf));
    double sum = 0;
    // Where no gamma fits, the errors were too small, by Birge's ratio.
    for (Hypothesis& one : all)
        sum += one.probability *= std::exp((minimum - misfitOf(one)) / (2 * std::max(minimum / 2, 1.0)));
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
    std::vector<Hypothesis> posterior = posteriorOf(profiles, fileGamma);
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
