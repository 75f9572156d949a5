#include "core/gauge/form.h"

#include "core/curve.h"
#include "core/gauge/statistics.h"

#include <numbers>

namespace houghscope {
namespace {

using Samples = std::span<const OutlineSample>;

/// A deviation this many times the noise is a flaw, and is not smoothed.
constexpr double flawSigmas = 4;
/// Of an open outline, at each end.
constexpr double maxEndShare = 0.1;
/// In pixels, from one caliper to the next.
constexpr double minStray = 0.1;

/// From second differences, which the form itself hardly enters.
double noiseOf(Samples samples)
{
    std::vector<double> bends;
    for (std::size_t i = 2; i < samples.size(); ++i) {
        const auto& [before, here, after] = std::tie(samples[i - 2].offset, samples[i - 1].offset, samples[i].offset);
        if (before && here && after)
            bends.push_back(*before - 2 * *here + *after);
    }
    return robustSigmaOf(std::move(bends)) / std::sqrt(1 + 4 + 1);
}

/// An end strays while it has no edge or turns away steeply. A bow is gentle, and stays.
Samples withoutStrayEnds(Samples samples, double maxStep)
{
    const auto maxDropped = static_cast<std::size_t>(maxEndShare * static_cast<double>(samples.size()));
    const auto strays = [&](std::size_t end, std::size_t next) {
        const auto& [outer, inner] = std::tie(samples[end].offset, samples[next].offset);
        return !outer || !inner || std::abs(*outer - *inner) > maxStep;
    };
    for (std::size_t i = 0; i < maxDropped && strays(0, 1); ++i)
        samples = samples.subspan(1);
    for (std::size_t i = 0; i < maxDropped && strays(samples.size() - 1, samples.size() - 2); ++i)
        samples = samples.first(samples.size() - 1);
    return samples;
}

/// A binomial filter, which stops at gaps and ends.
std::vector<OutlineSample> smoothed(Samples samples, int passes, bool isClosed)
{
    std::vector<OutlineSample> result(samples.begin(), samples.end());
    const std::size_t count = samples.size();
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<OutlineSample> last = result;
        for (std::size_t i = 0; i < count; ++i) {
            const auto& before = last[i > 0 || isClosed ? (i + count - 1) % count : i].offset;
            const auto& after = last[i + 1 < count || isClosed ? (i + 1) % count : i].offset;
            if (const auto& here = last[i].offset)
                result[i].offset = (before.value_or(*here) + 2 * *here + after.value_or(*here)) / 4;
        }
    }
    return result;
}

std::optional<double> middleOfLongestGap(Samples samples)
{
    std::optional<double> middle;
    for (std::size_t i = 0, run = 0, longest = 0; i < samples.size(); ++i) {
        run = samples[i].offset ? 0 : run + 1;
        if (run > longest) {
            longest = run;
            middle = samples[i - run / 2].share;
        }
    }
    return middle;
}

/// Moves the fitted outline so that the bounds which count close in as far as they can. `lever` says how a place's
/// deviation falls with the move. The problem is convex, so subgradient steps solve it.
template <typename Lever>
Extremes tightest(const Form& form, bool raisesMin, bool lowersMax, const Lever& lever)
{
    constexpr int steps = 60;
    constexpr double decay = 0.92;
    const auto looseness = [&](const Extremes& bounds) {
        return (lowersMax ? bounds.max : 0) - (raisesMin ? bounds.min : 0);
    };
    Point move;
    const auto deviation = [&](const Form::Place& place) { return place.deviation - dot(move, lever(place)); };
    Extremes best = extremesOf(form, deviation);
    double stride = (best.max - best.min) / 4;
    for (int step = 0; step < steps; ++step, stride *= decay) {
        const auto [low, high] = std::ranges::minmax_element(form.places, {}, deviation);
        const Extremes bounds{deviation(*low), deviation(*high), low->position(), high->position()};
        best = looseness(bounds) < looseness(best) ? bounds : best;
        move = move + stride * ((lowersMax ? lever(*high) : Point()) - (raisesMin ? lever(*low) : Point()));
    }
    return best;
}

Point normalOf(const Form::Place& place)
{
    return place.fitted.normal;
}

} // namespace

Form formOf(const OutlineFit& fit, double blur, double pixelSize)
{
    const double noise = noiseOf(fit.samples);
    const bool isLoop = isClosed(fit.outline);
    const Samples samples =
        isLoop ? fit.samples : withoutStrayEnds(fit.samples, std::max(flawSigmas * noise, minStray * pixelSize));
    const auto passes = static_cast<int>(std::ceil(2 * blur));
    const std::vector<OutlineSample> smooth = smoothed(samples, passes, isLoop);

    Form form;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (const auto& offset = samples[i].offset) {
            const double calm = smooth[i].offset.value_or(0);
            form.places.push_back({pointOn(fit.outline, samples[i].share),
                                   std::abs(*offset - calm) > flawSigmas * noise ? *offset : calm});
        }
    }
    const auto count = static_cast<double>(form.places.size());
    form.coverage = count / static_cast<double>(samples.size());
    if (const auto share = middleOfLongestGap(samples))
        form.gap = pointOn(fit.outline, *share).position;
    // The filter averages about this many samples, and n normal errors reach sqrt(2 ln n) to either side.
    const double averaged = std::sqrt(2 * std::numbers::pi * passes);
    form.noiseRange = 2 * noise / std::sqrt(averaged) * std::sqrt(2 * std::log(std::max(count, 2.0)));
    return form;
}

Extremes radiusExtremes(const EllipticArc& fitted, const Form& form)
{
    const auto lever = [&](const Form::Place& place) { return isClosed(fitted) ? normalOf(place) : Point(); };
    const Extremes inscribed = tightest(form, true, false, lever);
    const Extremes circumscribed = tightest(form, false, true, lever);
    const Extremes worst = extremesOf(form, [](const Form::Place& place) { return place.deviation; });
    return {fitted.a + inscribed.min, fitted.a + circumscribed.max, worst.minAt, worst.maxAt};
}

Extremes minimumZone(const Curve& fitted, const Form& form)
{
    const auto* line = std::get_if<Segment>(&fitted);
    if (line == nullptr)
        return tightest(form, true, true, normalOf);
    const Point half = 0.5 * (line->to - line->from);
    return tightest(form, true, true, [&, middle = middleOf(fitted)](const Form::Place& place) {
        return Point{dot(place.fitted.position - middle, half) / dot(half, half), 0};
    });
}

} // namespace houghscope
