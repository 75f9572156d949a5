#include "core/analysis/teaching.h"

#include "core/analysis/checks.h"
#include "core/error.h"
#include "core/formats/text.h"
#include "core/geometry/intersections.h"
#include "core/shapes/kind.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

/// With this many features, two may be missing and the part is still found.
constexpr std::size_t ampleFeatures = 5;
constexpr std::size_t mostLandmarks = 12;

class Teacher {
public:
    Teacher(Plan& plan, const Analysis& analysis)
        : m_plan(plan)
        , m_gauge(analysis.result)
        , m_sighting(analysis, m_gauge)
    {
        if (plan.features.empty())
            return;
        const Location location = locate(plan, m_sighting, m_gauge);
        if (location.part != Presence::Found)
            throw ParamError("the plan's part is not found in this picture; open one that shows it alone, or start a "
                             "new plan");
        m_toPart = Homography::similarity(1, location.pose.angleDeg, location.pose.origin).inverse();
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

    /// The nearest shapes, which are likeliest to be on the part: those among its features while it has few, and
    /// others only while it could be taken for itself turned round.
    void addLandmarks()
    {
        std::vector<Curve> known;
        for (const auto& match : m_matches) {
            if (match)
                known.push_back(m_sighting.outlines[*match]);
        }
        Point centre;
        for (const Curve& outline : known)
            centre = centre + 1 / static_cast<double>(known.size()) * middleOf(outline);
        double reach = 0;
        for (const Curve& outline : known)
            reach = std::max(reach, 2 * distance(pointOn(outline, 0).position, centre));
        const auto remoteness = [&](std::size_t seen) { return distance(middleOf(m_sighting.outlines[seen]), centre); };
        std::vector<std::size_t> order(m_sighting.outlines.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, remoteness);

        m_plan.isSymmetric = false;
        std::size_t added = 0;
        for (const std::size_t seen : order) {
            if (knownAs(seen))
                continue;
            const Location location = locate(m_plan, m_sighting, m_gauge);
            const bool isSure = location.part == Presence::Found && location.lead.value_or(2) >= 2;
            if (added++ == mostLandmarks ||
                (isSure && (m_plan.features.size() >= ampleFeatures || remoteness(seen) > reach)))
                break;
            add(seen);
        }
        if (locate(m_plan, m_sighting, m_gauge).part == Presence::Ambiguous) {
            m_plan.isSymmetric = true;
            m_plan.isSymmetric = locate(m_plan, m_sighting, m_gauge).part == Presence::Found;
        }
    }

private:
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
        const Shape nominal = kind.isUnbounded
                                  ? Shape(std::get<Segment>(projected(m_sighting.outlines[seen], m_toPart)))
                                  : kind.mapped(found, m_toPart * m_gauge.toReal());
        Feature feature{{}, kind.index(), {}};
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
}

} // namespace houghscope
