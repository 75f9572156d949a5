#include "core/curve.h"
#include "core/error.h"
#include "core/kind.h"
#include "core/measuring.h"
#include "core/metrology/foreground.h"
#include "core/metrology/measured_part.h"
#include "core/text.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

/// With this many features, two may be missing and the part is still found.
constexpr std::size_t ampleFeatures = 5;
constexpr std::size_t maxLandmarks = 12;
constexpr std::size_t maxCandidates = 300;
constexpr std::size_t maxRivals = 8;
constexpr int probeCalipers = 12;

/// Of a straight edge, its longest part without a gap: a detection may run across a notch.
Segment unbrokenPart(const Gauged& edge, double pixelSize)
{
    constexpr double maxStepPixels = 3;
    const auto& line = std::get<Segment>(edge.outline);
    if (!edge.form.gap)
        return line;
    Segment longest;
    std::optional<Segment> run;
    for (const Form::Place& place : edge.form.places) {
        const Point at = place.fitted.position;
        if (std::abs(place.deviation) > pixelSize)
            continue;
        run = {run && distance(run->to, at) < maxStepPixels * pixelSize ? run->from : at, at};
        longest = lengthOf(*run) > lengthOf(longest) ? *run : longest;
    }
    return lengthOf(longest) > 0 ? longest : line;
}

class Teacher {
public:
    Teacher(Plan& plan, const Analysis& analysis)
        : m_plan(plan)
        , m_result(analysis.result)
        , m_gauge(analysis.result)
        , m_sighting(analysis, m_gauge)
    {
        if (plan.features.empty()) {
            m_gauge.calibrateLight(m_sighting.outlines);
            return;
        }
        const Location location = measurePart(plan, m_sighting, m_gauge).location;
        if (location.part != Presence::Found)
            throw ParamError("the plan's part is not found in this picture; open one that shows it alone, or start a "
                             "new plan");
        m_toPart = motionOf(location.pose).inverse();
        m_matches = location.matches;
    }

    std::size_t featureFor(Identity id)
    {
        const auto found = std::ranges::find(m_sighting.detections, id, &Detection::id);
        if (found == m_sighting.detections.end())
            throw ParamError("that shape is no longer in the picture");
        const auto seen = static_cast<std::size_t>(found - m_sighting.detections.begin());
        const std::optional<std::size_t> known = knownAs(seen);
        return known ? *known : add(seen);
    }

    /// Every feature must be there in every part, so it adds few: those that tell the part from itself turned round or
    /// shifted along a row, and then the nearest until it has enough.
    void addLandmarks()
    {
        m_plan.isSymmetric = false;
        const auto [candidates, nearCount] = landmarks();
        for (std::size_t added = 0; added < maxLandmarks; ++added) {
            std::optional<std::size_t> next = telling(candidates, locate(m_plan, m_sighting, m_gauge).rivals);
            for (std::size_t i = 0; i < nearCount && !next && m_plan.features.size() < ampleFeatures; ++i)
                next = isUsable(candidates[i]) ? std::optional(candidates[i]) : std::nullopt;
            if (!next)
                break;
            add(*next);
        }
        if (locate(m_plan, m_sighting, m_gauge).part == Presence::Ambiguous) {
            m_plan.isSymmetric = true;
            m_plan.isSymmetric = locate(m_plan, m_sighting, m_gauge).part == Presence::Found;
        }
    }

private:
    struct Landmarks {
        std::vector<std::size_t> outlines; ///< Nearest first.
        std::size_t nearCount = 0;         ///< How many of them are surely on the part.
    };

    /// The outlines of the object that the features are on. Where that cannot be told from its ground, all.
    Landmarks landmarks() const
    {
        std::vector<Curve> known;
        for (const auto& match : m_matches) {
            if (match)
                known.push_back(m_sighting.outlines[*match]);
        }
        Point centre;
        for (const Curve& outline : known)
            centre = centre + 1 / static_cast<double>(known.size()) * middleOf(outline);
        const auto remoteness = [&](std::size_t seen) { return distance(middleOf(m_sighting.outlines[seen]), centre); };
        std::vector<std::size_t> all(m_sighting.outlines.size());
        std::iota(all.begin(), all.end(), 0);
        std::ranges::stable_sort(all, {}, remoteness);
        all.resize(std::min(all.size(), maxCandidates));

        const Foreground foreground(m_result, m_gauge, m_gauge.measure(known.front()).contrast);
        std::vector<std::size_t> onPart;
        if (const std::optional<std::size_t> holder = foreground.holderOf(known))
            std::ranges::copy_if(all, std::back_inserter(onPart), [&](std::size_t seen) {
                return foreground.touches(m_sighting.outlines[seen], *holder);
            });
        if (onPart.size() > 1)
            return {onPart, onPart.size()};
        // The holes of a part that fills the view look like objects of their own.
        if (foreground.otherObject(known))
            return {all, all.size()};
        double span = 0;
        for (const Curve& outline : known)
            span = std::max(span, 2 * distance(pointOn(outline, 0).position, centre));
        const auto nearCount = std::ranges::count_if(all, [&](std::size_t seen) { return remoteness(seen) <= span; });
        return {all, static_cast<std::size_t>(nearCount)};
    }

    /// The first outline that most rival poses have no edge for, or else the one that the most of them lack.
    std::optional<std::size_t> telling(std::span<const std::size_t> candidates, std::vector<Homography> rivals) const
    {
        rivals.resize(std::min(rivals.size(), maxRivals));
        std::optional<std::size_t> best;
        std::ptrdiff_t bestCount = 0;
        for (const std::size_t seen : candidates) {
            if (2 * bestCount >= std::ssize(rivals))
                break;
            const auto count = std::ranges::count_if(rivals, [&](const Homography& rival) {
                return !hasEdge(moved(m_sighting.outlines[seen], rival * m_toPart));
            });
            if (count > bestCount && isUsable(seen)) {
                best = seen;
                bestCount = count;
            }
        }
        return best;
    }

    /// By the calipers, since the detector may miss one of two twins in this picture and not in the next.
    bool hasEdge(const Curve& outline) const
    {
        constexpr double tolerancePixels = 2;
        const std::optional<OutlineFit> fit = m_gauge.survey(outline, probeCalipers);
        if (!fit)
            return false;
        const auto isOn = [&](const OutlineSample& sample) {
            return sample.offset &&
                   distance(pointOn(fit->outline, sample.share).position, pointOn(outline, sample.share).position) +
                           std::abs(*sample.offset) <
                       tolerancePixels * m_gauge.pixelSize();
        };
        return 2 * std::ranges::count_if(fit->samples, isOn) > std::ssize(fit->samples);
    }

    bool isUsable(std::size_t seen) const
    {
        const Curve& outline = m_sighting.outlines[seen];
        if (knownAs(seen) || m_gauge.visibleShare(outline) < 1)
            return false;
        const Form form = m_gauge.measure(outline).form;
        return !form.places.empty() && !form.gap;
    }

    /// The feature that this outline is. One edge may have been found both as a line and as a segment.
    std::optional<std::size_t> knownAs(std::size_t seen) const
    {
        const auto* edge = std::get_if<Segment>(&m_sighting.outlines[seen]);
        const auto isSame = [&](const std::optional<std::size_t>& match) {
            const auto* other = match ? std::get_if<Segment>(&m_sighting.outlines[*match]) : nullptr;
            if (edge == nullptr || other == nullptr)
                return match == seen;
            const auto isOn = [&](Point point) { return distance(footOn(*other, point), point) < m_gauge.pixelSize(); };
            return isOn(edge->from) && isOn(edge->to) &&
                   distance(middleOf(*edge), middleOf(*other)) < lengthOf(*edge) / 4;
        };
        const auto found = std::ranges::find_if(m_matches, isSame);
        return found == m_matches.end() ? std::nullopt : std::optional<std::size_t>(found - m_matches.begin());
    }

    std::size_t add(std::size_t seen)
    {
        const Shape& found = m_sighting.detections[seen]->shape;
        const Kind& kind = kindOf(found);
        const Gauged gauged = m_gauge.measure(m_sighting.outlines[seen]);
        const bool isStraight = std::holds_alternative<Segment>(gauged.outline);
        // What the detector found is moved to where the calipers put it, as it will be in every part.
        const Homography toGauged =
            Homography::similarity(1, 0, middleOf(gauged.outline) - middleOf(m_sighting.outlines[seen]));
        const Shape nominal =
            isStraight ? Shape(std::get<Segment>(projected(unbrokenPart(gauged, m_gauge.pixelSize()), m_toPart)))
                       : kind.mapped(found, m_toPart * toGauged * m_gauge.toReal());
        Feature feature{{}, kind.index(), {}, gauged.polarity};
        const bool hasSides = gauged.polarity == EdgePolarity::Dark || gauged.polarity == EdgePolarity::Bright;
        feature.isClear = hasSides && isClosed(gauged.outline) && m_gauge.obstructedShare(gauged) == 0;
        for (const Field& field : kindOf(nominal).geometry)
            feature.values.push_back(parseNumber(formatDigits(field.read(nominal), 6)));
        for (int number = 1;
             feature.name.empty() || std::ranges::count(m_plan.features, feature.name, &Feature::name) > 0; ++number)
            feature.name = std::string(kind.name) + " " + std::to_string(number);
        m_plan.features.push_back(std::move(feature));
        m_matches.emplace_back(seen);
        return m_plan.features.size() - 1;
    }

    Plan& m_plan;
    const Result& m_result;
    Gauge m_gauge;
    Sighting m_sighting;
    Homography m_toPart;
    std::vector<std::optional<std::size_t>> m_matches; ///< For each feature, its outline in this picture.
};

} // namespace

void teach(Plan& plan, Check check, std::span<const Identity> shapes, const Analysis& analysis)
{
    Teacher teacher(plan, analysis);
    check.features.resize(shapes.size());
    std::ranges::transform(shapes, check.features.begin(), [&](Identity id) { return teacher.featureFor(id); });
    if (check.features.size() == 2 && check.features[0] == check.features[1])
        throw ParamError("those two shapes are the same edge");
    // A hole whose diameter is called "bore" should be missed by that name, unless it has been given one.
    Feature& first = plan.features[check.features.front()];
    if (shapes.size() == 1 && first.name.starts_with(std::string(kinds().at(first.kind)->name) + " ") &&
        std::ranges::count(plan.features, check.name, &Feature::name) == 0)
        first.name = check.name;
    plan.checks.push_back(std::move(check));
    teacher.addLandmarks();
    if (plan.checks.back().quantity == Quantity::Position && plan.features.size() == 1)
        throw ParamError("a position needs other shapes on the part to be measured from");
}

} // namespace houghscope
