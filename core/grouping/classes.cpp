#include "core/grouping/grouping.h"
#include "core/kind.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace houghscope {
namespace {

/// In steps of Traits, how unlike its nearest example a shape may be.
constexpr double maxUnlikeness = 5;

struct Member {
    const Shape* shape;
    Appearance* look;
    EllipticArc outline;
};

double diameterOf(double area)
{
    return 2 * std::sqrt(area / std::numbers::pi);
}

bool holds(const Member& outer, const Member& inner)
{
    return inner.outline.a < outer.outline.b &&
           length(inner.outline.centre - outer.outline.centre) < outer.outline.b - inner.outline.a / 2 &&
           !std::holds_alternative<Match>(*outer.shape);
}

/// Leaves out glints and inner rims: what lies in a shape that holds too few to be a dish.
std::vector<Member> wholeThings(std::span<const Member> members)
{
    constexpr std::size_t maxDetails = 2;
    std::vector<bool> isDetail(members.size());
    for (const Member& outer : members) {
        std::vector<std::size_t> held;
        for (std::size_t i = 0; i < members.size() && held.size() <= maxDetails; ++i) {
            if (holds(outer, members[i]))
                held.push_back(i);
        }
        for (const std::size_t i : held)
            isDetail[i] = isDetail[i] || held.size() <= maxDetails;
    }
    std::vector<Member> things;
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].look->className = otherClass;
        if (!isDetail[i])
            things.push_back(members[i]);
    }
    return things;
}

/// Names each cluster by its colour, and those of one colour by their size too.
void sortByGaps(std::span<const Member> members)
{
    std::vector<Traits> traits(members.size());
    std::ranges::transform(members, traits.begin(),
                           [](const Member& one) { return traitsOf(diameterOf(one.look->area), one.look->colour); });
    const std::vector<std::size_t> numbers = clustersOf(traits);
    std::map<std::size_t, std::vector<Appearance*>> clusters;
    for (std::size_t i = 0; i < members.size(); ++i)
        clusters[numbers[i]].push_back(members[i].look);

    std::map<std::string_view, std::multimap<double, const std::vector<Appearance*>*>> byColour;
    for (auto& [number, looks] : clusters) {
        std::map<std::string_view, int> words;
        double area = 0;
        for (const Appearance* look : looks) {
            ++words[colourWord(look->colour)];
            area += look->area / static_cast<double>(looks.size());
        }
        byColour[std::ranges::max_element(words, {}, [](const auto& entry) { return entry.second; })->first].emplace(
            area, &looks);
    }
    for (const auto& [word, sizes] : byColour) {
        for (int rank = 0; const auto& [area, looks] : sizes) {
            const std::string name = std::string(word) + (sizes.size() > 1 ? " " + std::to_string(++rank) : "");
            for (Appearance* look : *looks)
                look->className = name;
        }
    }
}

void sortByExamples(std::span<const Member> members, const std::vector<ClassExample>& examples, bool hasScale)
{
    for (const Member& member : members) {
        double least = maxUnlikeness * maxUnlikeness;
        member.look->className = otherClass;
        for (const ClassExample& example : examples) {
            const Traits own =
                traitsOf(diameterOf(example.isInPixels ? member.look->pixels : member.look->area), member.look->colour);
            const Traits wanted = traitsOf(example.size, example.colour);
            const double squares = std::transform_reduce(own.begin(), own.end(), wanted.begin(), 0.0, std::plus{},
                                                         [](double a, double b) { return (a - b) * (a - b); });
            if (squares < least && (example.isInPixels || hasScale)) {
                least = squares;
                member.look->className = example.name;
            }
        }
    }
    // A coin's inner rim is no second coin.
    for (const Member& inner : members) {
        const auto holdsIt = [&](const Member& outer) {
            return holds(outer, inner) && outer.look->className != otherClass;
        };
        if (inner.look->className != otherClass && std::ranges::any_of(members, holdsIt))
            inner.look->className = otherClass;
    }
}

/// Those that were taught, in their order, and then the rest by name, with the others last.
std::vector<ClassCount> classesOf(std::span<const Member> members, const ClassParams& params)
{
    std::vector<ClassCount> classes;
    const auto add = [&](const std::string& name, std::optional<double> value) {
        if (std::ranges::count(classes, name, &ClassCount::name) == 0)
            classes.push_back({name, 0, value});
    };
    for (const ClassExample& example : params.examples)
        add(example.name, example.value);
    const std::ptrdiff_t taught = std::ssize(classes);
    for (const Member& member : members)
        add(member.look->className, {});
    std::ranges::sort(classes.begin() + taught, classes.end(), {}, [](const ClassCount& one) {
        return std::pair(one.name == otherClass, std::string_view(one.name));
    });
    return classes;
}

} // namespace

std::optional<double> Counts::total() const
{
    std::optional<double> sum;
    for (const ClassCount& one : classes) {
        if (one.value)
            sum = sum.value_or(0) + one.count * *one.value;
    }
    return sum;
}

ClassExample classExampleOf(const Appearance& appearance, std::string name, std::optional<double> value, bool hasScale)
{
    constexpr int digits = 4;
    return {std::move(name), value, parseNumber(formatDigits(diameterOf(appearance.area), digits)), !hasScale,
            appearance.colour};
}

void classify(Analysis& analysis, std::span<const Reclassification> moved)
{
    const Result& result = analysis.result;
    // A frame that was kept without its pixels keeps what they showed.
    if (result.frame.pixels)
        measureAppearances(analysis.detections, result);
    std::vector<Member> members;
    for (Detection& detection : analysis.detections) {
        if (detection.appearance)
            members.push_back(
                {&detection.shape, &*detection.appearance,
                 std::get<EllipticArc>(kindOf(detection.shape).outline(detection.shape, {}).value_or(Curve()))});
    }
    if (result.params.classes.isAuto)
        sortByGaps(result.params.wells ? members : wholeThings(members));
    else
        sortByExamples(members, result.params.classes.examples, result.resolved.scale.isSet());
    for (const Reclassification& one : moved) {
        const auto member = std::ranges::find_if(
            members, [&](const Member& own) { return isSameShape(*own.shape, one.shape, result.frame.size); });
        if (one.source == result.frame.source && member != members.end())
            member->look->className = one.className;
    }

    std::vector<ClassCount>& classes = analysis.counts.classes = classesOf(members, result.params.classes);
    analysis.counts.count = static_cast<int>(members.size());
    for (const Member& member : members) {
        member.look->classIndex =
            std::ranges::find(classes, member.look->className, &ClassCount::name) - classes.begin();
        ++classes[member.look->classIndex].count;
    }
}

} // namespace houghscope
