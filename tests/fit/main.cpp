// Fits CircleWeights, once to all samples and once without each source, which is then scored with those weights.

#include "core/shapes/significance.h"
#include "tests/fit/samples.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <numbers>
#include <numeric>
#include <tuple>

using namespace houghscope;

namespace {

/// The logarithm of the cost, then the powers: the logarithm of a circle's cost is their dot product with Terms.
using Terms = std::array<double, 4>;

CircleWeights weightsOf(const Terms& terms)
{
    return {std::exp(terms[0]), terms[1], terms[2], terms[3]};
}

/// Of the two discs' areas: intersection over union.
double overlap(const Circle& a, const Circle& b)
{
    const double apart = std::max(length(a.centre - b.centre), 1e-6);
    const auto cap = [apart](double own, double other) {
        const double angle =
            std::acos(std::clamp((apart * apart + own * own - other * other) / (2 * apart * own), -1.0, 1.0));
        return own * own * (angle - std::sin(2 * angle) / 2);
    };
    const double shared = apart >= a.radius + b.radius ? 0 : cap(a.radius, b.radius) + cap(b.radius, a.radius);
    return shared / (std::numbers::pi * (a.radius * a.radius + b.radius * b.radius) - shared);
}

std::vector<Contender> judged(const Sample& sample, const Terms& weights)
{
    return judgeCircles(sample.fits, sample.resolved, sample.size, sample.spread, weightsOf(weights));
}

/// Which circles have a label of their own, when the pairs that overlap most choose first.
std::vector<bool> matches(const std::vector<Circle>& circles, const std::vector<Circle>& labels)
{
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t label = 0; label < labels.size(); ++label) {
        for (std::size_t circle = 0; circle < circles.size(); ++circle) {
            if (const double shared = overlap(labels[label], circles[circle]); shared >= 0.8)
                pairs.emplace_back(shared, label, circle);
        }
    }
    std::ranges::sort(pairs, std::greater{});
    std::vector<bool> isTaken(labels.size());
    std::vector<bool> isHit(circles.size());
    for (const auto& [shared, label, circle] : pairs) {
        if (!isTaken[label] && !isHit[circle])
            isTaken[label] = isHit[circle] = true;
    }
    return isHit;
}

/// Only the outlines of coins are labelled, and an oval may pass for a circle or not.
bool countsNeitherWay(const Circle& circle, const Sample& sample)
{
    const auto holds = [&](const Circle& coin) {
        return length(coin.centre - circle.centre) + circle.radius <= 1.05 * coin.radius;
    };
    return ((sample.source == "coins" || sample.source == "euro") && std::ranges::any_of(sample.truth, holds)) ||
           std::ranges::any_of(sample.ovals, [&](const Circle& oval) { return overlap(oval, circle) >= 0.6; });
}

/// Holds the competition, and calls `visit` with each winner that counts and whether it matches a label.
template <typename Visit>
void forEachWinner(const Sample& sample, const Terms& weights, const Visit& visit)
{
    std::vector<Contender> winners = judged(sample, weights);
    compete({&winners, 1}, leastSignificance({}), sample.size);
    std::erase_if(winners, [](const Contender& one) { return one.rejection.has_value(); });
    std::vector<Circle> circles(winners.size());
    std::ranges::transform(winners, circles.begin(), [](const Contender& one) { return std::get<Circle>(one.shape); });
    const std::vector<bool> isHit = matches(circles, sample.truth);
    for (std::size_t i = 0; i < winners.size(); ++i) {
        if (isHit[i] || !countsNeitherWay(circles[i], sample))
            visit(winners[i], isHit[i]);
    }
}

double f1(const Sample& sample, const Terms& weights)
{
    double hits = 0;
    auto all = static_cast<double>(sample.truth.size());
    forEachWinner(sample, weights, [&](const Contender& /*winner*/, bool isHit) {
        hits += isHit ? 1 : 0;
        ++all;
    });
    return 2 * hits / std::max(all, 1.0);
}

/// A circle that wins where the search costs next to nothing, so that only the weights decide whether it is kept.
struct Trial {
    double logSurprise = 0;
    Terms terms{};
    bool isHit = false;
};

std::vector<Trial> trialsOf(const Sample& sample)
{
    std::array<std::vector<Contender>, Terms().size()> byTerm;
    for (std::size_t term = 0; term < byTerm.size(); ++term) {
        Terms unit{};
        unit.at(term) = 1;
        byTerm.at(term) = judged(sample, unit);
    }
    std::vector<Trial> trials;
    forEachWinner(sample, {}, [&](const Contender& winner, bool isHit) {
        Trial& trial = trials.emplace_back(
            Trial{std::log(winner.significance + winner.searchCost - leastSignificance({})), {}, isHit});
        for (std::size_t term = 0; term < byTerm.size(); ++term)
            trial.terms.at(term) =
                std::log(std::ranges::find(byTerm.at(term), winner.shape, &Contender::shape)->searchCost);
    });
    return trials;
}

/// The slope of a picture's F1, with each verdict softened so that there is one. Without true circles, that of a
/// figure that falls with the false ones.
Terms slopeOf(const Sample& sample, const std::vector<Trial>& trials, const Terms& weights)
{
    constexpr double softness = 0.12;
    std::array<double, 2> kept{}; // False, then true.
    std::array<Terms, 2> slopes{};
    for (const Trial& trial : trials) {
        const double logCost = std::inner_product(weights.begin(), weights.end(), trial.terms.begin(), 0.0);
        const double share = 1 / (1 + std::exp(std::min((logCost - trial.logSurprise) / softness, 30.0)));
        kept.at(trial.isHit ? 1 : 0) += share;
        for (std::size_t i = 0; i < weights.size(); ++i)
            slopes.at(trial.isHit ? 1 : 0).at(i) -= share * (1 - share) / softness * trial.terms.at(i);
    }
    const double hits = sample.truth.empty() ? 1 : kept[1];
    const double all = std::max(static_cast<double>(sample.truth.size()), 1.0) + hits + kept[0];
    Terms slope{};
    for (std::size_t i = 0; i < slope.size(); ++i)
        slope.at(i) = 2 * ((all - hits) * slopes[1].at(i) - hits * slopes[0].at(i)) / (all * all);
    return slope;
}

/// Resilient backpropagation (Riedmiller and Braun), from a round guess that owes nothing to any source.
Terms fitWithout(const std::string& source, const std::vector<Sample>& samples,
                 const std::vector<std::vector<Trial>>& trials)
{
    const std::map<std::string, double> importance{
        {"circles", 1}, {"clutter", 1}, {"ellipses", 0.5}, {"cases", 1}, {"none", 0.1}};
    Terms weights{1, 0.5, 0.25, 0.25};
    Terms steps{0.01, 0.01, 0.01, 0.01};
    for (int round = 0; round < 400; ++round) {
        Terms slope{};
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const Terms own = samples[i].source == source ? Terms{} : slopeOf(samples[i], trials[i], weights);
            for (std::size_t term = 0; term < slope.size(); ++term)
                slope.at(term) += importance.at(samples[i].set) * own.at(term);
        }
        for (std::size_t term = 0; term < slope.size(); ++term) {
            double& step = steps.at(term);
            step = std::clamp(step * (step * slope.at(term) > 0 ? 1.2 : -0.5), -0.02, 0.02);
            weights.at(term) += step;
        }
    }
    return weights;
}

void fit(const std::vector<Sample>& samples)
{
    std::vector<std::vector<Trial>> trials(samples.size());
    std::ranges::transform(samples, trials.begin(), trialsOf);
    const Terms whole = fitWithout("", samples, trials);
    const CircleWeights weights = weightsOf(whole);
    std::cout << "cost " << weights.cost << "\noctavePower " << weights.octavePower << "\nexcessPower "
              << weights.excessPower << "\npatchPower " << weights.patchPower << '\n';

    std::map<std::string, Terms> without;
    for (const std::string set : {"circles", "clutter"}) {
        double fitted = 0;
        double heldOut = 0;
        int count = 0;
        for (const Sample& sample : samples) {
            if (sample.set != set)
                continue;
            if (!without.contains(sample.source))
                without[sample.source] = fitWithout(sample.source, samples, trials);
            fitted += f1(sample, whole);
            heldOut += f1(sample, without[sample.source]);
            ++count;
        }
        std::cout << set << ", " << count << " pictures: F1 " << fitted / count << " fitted, " << heldOut / count
                  << " with each source left out\n";
    }
}

} // namespace

int main(int argc, char** argv)
try {
    if (argc != 2 || !QDir(argv[1]).exists("labelled")) {
        std::cerr << "Usage: houghscope-fit FOLDER, where the folder holds labelled/ and cases/\n";
        return 2;
    }
    fit(loadSamples(QDir(argv[1])));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
