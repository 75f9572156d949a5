// Fits CircleWeights, once to all samples and once without each source, which is then scored with those weights.

#include "core/shapes/significance.h"
#include "tests/fit/samples.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <numbers>

using namespace houghscope;

namespace {

struct Weight {
    const char* name;
    double CircleWeights::* member;
    double start; ///< A round guess, which owes nothing to any source.
};

constexpr std::array weights{
    Weight{"leastClutter", &CircleWeights::leastClutter, 0.1}, Weight{"ovalShare", &CircleWeights::ovalShare, 0.5},
    Weight{"octavePower", &CircleWeights::octavePower, 1}, Weight{"rivalPower", &CircleWeights::rivalPower, 0.25},
    Weight{"reachPerResidual", &CircleWeights::reachPerResidual, 3}};

/// Each weight's distance from its start, in half octaves. The cost is swept anew at each.
using Steps = std::array<int, weights.size()>;
constexpr int costCount = 40;

double costAt(int index)
{
    return 0.04 * std::exp2(index / 8.0);
}

CircleWeights weightsAt(const Steps& steps, double cost)
{
    CircleWeights values;
    for (std::size_t i = 0; i < weights.size(); ++i)
        values.*weights.at(i).member = weights.at(i).start * std::exp2(steps.at(i) / 2.0);
    values.cost = cost;
    return values;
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

struct Counts {
    double hits = 0;
    double falseAlarms = 0;
    double wanted = 0;

    double f1() const { return hits == 0 ? 0 : 2 * hits / (wanted + hits + falseAlarms); }
};

/// At each cost. The competition is held once, at a middling one.
std::array<Counts, costCount> countsOf(const Sample& sample, const Steps& steps)
{
    const double middling = costAt(costCount / 2);
    std::vector<Contender> contenders =
        judgeCircles(sample.fits, sample.resolved, sample.size, sample.spread, weightsAt(steps, middling));
    std::map<double, double> highestCosts;
    for (const Contender& one : contenders)
        highestCosts[one.significance] =
            middling * (one.significance + one.searchCost - leastSignificance({})) / one.searchCost;
    std::erase_if(contenders,
                  [&](const Contender& one) { return one.rejection || highestCosts[one.significance] < costAt(0); });

    std::array<Counts, costCount> counts;
    counts.fill({0, 0, static_cast<double>(sample.truth.size())});
    std::vector<Circle> open = sample.truth;
    std::vector<Contender> ranked;
    rankSurestFirst(contenders, ranked);
    compete({&ranked, 1}, -1e4, sample.size);
    for (const Candidate& candidate : ranked) {
        if (candidate.rejection)
            continue;
        const auto& circle = std::get<Circle>(candidate.shape);
        const auto match =
            std::ranges::find_if(open, [&](const Circle& label) { return overlap(label, circle) >= 0.8; });
        const bool isHit = match != open.end();
        // Only the outlines of coins are labelled.
        const bool isDetail = (sample.source == "coins" || sample.source == "euro") &&
                              std::ranges::any_of(sample.truth, [&](const Circle& coin) {
                                  return length(coin.centre - circle.centre) + circle.radius <= 1.05 * coin.radius;
                              });
        if (isHit)
            open.erase(match);
        for (int i = 0; i < costCount && costAt(i) <= highestCosts[candidate.significance] && (isHit || !isDetail); ++i)
            ++(isHit ? counts.at(i).hits : counts.at(i).falseAlarms);
    }
    return counts;
}

class Search {
public:
    struct Optimum {
        Steps steps{};
        int cost = 0;
        double merit = -std::numeric_limits<double>::infinity();
    };

    explicit Search(const std::vector<Sample>& samples)
        : m_samples(samples)
    {
    }

    const Counts& counts(const Optimum& at, std::size_t sample)
    {
        auto& all = m_counts[at.steps];
        for (std::size_t i = all.size(); i < m_samples.size(); ++i)
            all.push_back(countsOf(m_samples[i], at.steps));
        return all.at(sample).at(at.cost);
    }

    /// Coordinate ascent.
    Optimum without(const std::string& source)
    {
        Optimum best = withBestCost({}, source);
        for (double before = best.merit - 1; before < best.merit;) {
            before = best.merit;
            for (std::size_t move = 0; move < 2 * weights.size(); ++move) {
                Steps steps = best.steps;
                steps.at(move / 2) += move % 2 == 0 ? -1 : 1;
                best = std::ranges::max(best, withBestCost(steps, source), {}, &Optimum::merit);
            }
        }
        return best;
    }

private:
    /// The mean F1 of each labelled set, less a little for each fault in a drawn picture or one without circles.
    Optimum withBestCost(const Steps& steps, const std::string& leftOut)
    {
        Optimum best;
        for (int cost = 0; cost < costCount; ++cost) {
            Optimum at{steps, cost, 0};
            for (std::size_t i = 0; i < m_samples.size(); ++i) {
                const Counts& own = counts(at, i);
                if (m_samples[i].set == "cases" || m_samples[i].set == "none")
                    at.merit -=
                        (m_samples[i].set == "cases" ? 0.2 : 0.1) * std::log1p(own.wanted - own.hits + own.falseAlarms);
                else if (m_samples[i].source != leftOut)
                    at.merit += own.f1();
            }
            best = std::ranges::max(best, at, {}, &Optimum::merit);
        }
        return best;
    }

    const std::vector<Sample>& m_samples;
    std::map<Steps, std::vector<std::array<Counts, costCount>>> m_counts;
};

void fit(const std::vector<Sample>& samples)
{
    Search search(samples);
    const Search::Optimum whole = search.without("");
    for (const Weight& weight : weights)
        std::cout << weight.name << ' ' << weightsAt(whole.steps, 0).*weight.member << '\n';
    std::cout << "cost " << costAt(whole.cost) << '\n';

    for (const std::string set : {"circles", "clutter"}) {
        double fitted = 0;
        double heldOut = 0;
        int count = 0;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (samples[i].set == set) {
                fitted += search.counts(whole, i).f1();
                heldOut += search.counts(search.without(samples[i].source), i).f1();
                ++count;
            }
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
