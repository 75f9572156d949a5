#include "core/shapes/competition.h"

#include "core/geometry/angles.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace houghscope {
namespace {

constexpr int sections = 64;

struct Box {
    Point low;
    Point high;

    bool meets(const Box& other) const
    {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
};

bool isStraight(const Contender& contender)
{
    return std::holds_alternative<Segment>(contender.outline);
}

Box boxOf(const Contender& contender)
{
    const Point margin{contender.reach, contender.reach};
    if (const auto* arc = std::get_if<EllipticArc>(&contender.outline))
        return {arc->centre - Point{arc->a, arc->a} - margin, arc->centre + Point{arc->a, arc->a} + margin};
    const auto [from, to] = std::get<Segment>(contender.outline);
    return {Point{std::min(from.x, to.x), std::min(from.y, to.y)} - margin,
            Point{std::max(from.x, to.x), std::max(from.y, to.y)} + margin};
}

/// At least the distance from the middle of one section to the next.
double spacingOf(const Curve& outline)
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    return (arc ? arc->a * toRadians(arc->sweepDeg) : lengthOf(std::get<Segment>(outline))) / sections;
}

/// The middle of each section. An arc's phase is turned step by step, which spares 64 sines and cosines.
std::array<CurvePoint, sections> middlesOf(const Curve& outline)
{
    std::array<CurvePoint, sections> middles;
    if (const auto* segment = std::get_if<Segment>(&outline)) {
        const Point step = 1.0 / sections * (segment->to - segment->from);
        const Point normal = perpendicular(normalized(step));
        for (int i = 0; i < sections; ++i)
            middles[i] = {segment->from + (i + 0.5) * step, normal};
        return middles;
    }
    const auto& arc = std::get<EllipticArc>(outline);
    const Point major = unitVector(arc.angleDeg);
    const Point minor = perpendicular(major);
    const Point step = unitVector(arc.sweepDeg / sections);
    Point phase = unitVector(arc.startDeg + arc.sweepDeg / (2 * sections));
    for (CurvePoint& middle : middles) {
        middle = {arc.centre + arc.a * phase.x * major + arc.b * phase.y * minor,
                  normalized(arc.b * phase.x * major + arc.a * phase.y * minor)};
        phase = phase.x * step + phase.y * perpendicular(step);
    }
    return middles;
}

/// The shapes that have won, filed by the cells that their boxes touch.
class Claims {
public:
    Claims(Size frame, std::size_t count)
        : m_perPixel(std::sqrt(static_cast<double>(std::min<std::size_t>(count, 16'384)) / 16 /
                               static_cast<double>(frame.area())))
        , m_size{static_cast<int>(frame.width * m_perPixel) + 1, static_cast<int>(frame.height * m_perPixel) + 1}
        , m_curved(m_size.area())
        , m_straight(m_size.area())
    {
    }

    void add(const Contender& winner)
    {
        m_winners.push_back({&winner, boxOf(winner), nullptr});
        forEachCell(m_winners.back().box, [&](std::size_t cell) {
            (isStraight(winner) ? m_straight : m_curved)[cell].push_back(m_winners.size() - 1);
        });
    }

    /// The contender's supported sections that no winner explains.
    std::uint64_t unclaimed(const Contender& contender)
    {
        const Box box = boxOf(contender);
        std::uint64_t left = contender.supported;
        std::optional<std::array<CurvePoint, sections>> middles;
        const auto meet = [&](Winner& winner) {
            if (left == 0 || std::exchange(winner.lastMet, &contender) == &contender || !winner.box.meets(box))
                return;
            if (!middles)
                middles = middlesOf(contender.outline);
            left &= ~explained(*winner.contender, *middles, left, std::max(contender.reach, winner.contender->reach),
                               spacingOf(contender.outline), !isStraight(contender));
        };
        forEachCell(box, [&](std::size_t cell) {
            for (const std::size_t index : m_curved[cell])
                meet(m_winners[index]);
            for (const std::size_t index : isStraight(contender) ? std::span<const std::size_t>() : m_straight[cell])
                meet(m_winners[index]);
        });
        return left;
    }

private:
    struct Winner {
        const Contender* contender;
        Box box;
        const Contender* lastMet;
    };

    static std::uint64_t explained(const Contender& winner, const std::array<CurvePoint, sections>& middles,
                                   std::uint64_t asked, double reach, double spacing, bool isCurved)
    {
        // A line is taken only as far as its support.
        const Shape shape = isStraight(winner) ? std::get<Segment>(winner.outline) : winner.shape;
        const Kind& kind = kindOf(shape);
        std::uint64_t bits = 0;
        for (; asked != 0; asked &= asked - 1) {
            const int i = std::countr_zero(asked);
            const Proximity near = kind.proximity(shape, middles[i].position);
            // Rims that bulge towards each other are two rims, unless they touch.
            const bool areNeighbours = isCurved && !isStraight(winner) && dot(near.normal, middles[i].normal) < 0;
            if (near.distance <= (areNeighbours ? std::min(reach, 1.0) : reach) &&
                std::abs(cross(near.normal, middles[i].normal)) <= kind.maxTurn)
                bits |= std::uint64_t{1} << i;
            // Those that follow a far section are far too.
            const int skipped = static_cast<int>(std::clamp((near.distance - reach) / spacing, 0.0, sections - 2.0));
            asked &= ~(((std::uint64_t{2} << skipped) - 2) << i);
        }
        return bits;
    }

    template <typename Visit>
    void forEachCell(const Box& box, const Visit& visit) const
    {
        const auto cell = [this](double at, int count) {
            return static_cast<int>(std::clamp(at * m_perPixel, 0.0, count - 1.0));
        };
        for (int y = cell(box.low.y, m_size.height); y <= cell(box.high.y, m_size.height); ++y) {
            for (int x = cell(box.low.x, m_size.width); x <= cell(box.high.x, m_size.width); ++x)
                visit(y * m_size.width + x);
        }
    }

    double m_perPixel;
    Size m_size;
    std::vector<Winner> m_winners;
    std::vector<std::vector<std::size_t>> m_curved;
    std::vector<std::vector<std::size_t>> m_straight;
};

/// Rejects each curve that is mostly the outline of those before it.
void rejectRepeats(std::span<Contender* const> curves, double leastSignificance, Size frame)
{
    Claims claims(frame, curves.size());
    for (Contender* curve : curves) {
        if (curve->rejection)
            continue;
        if (std::popcount(claims.unclaimed(*curve)) > curve->leastOwnShare * std::popcount(curve->supported))
            claims.add(*curve);
        else
            curve->rejection = {"significance", unclaimedSignificance, -curve->searchCost, leastSignificance};
    }
}

/// A shape with more freedom fits at least as well as a simpler one, so significance cannot choose between kinds.
void applyPrecedence(std::vector<Contender>& contenders, std::span<const std::size_t> order, double leastSignificance,
                     Size frame)
{
    std::vector<Contender*> curves;
    KindSet present;
    for (const std::size_t i : order) {
        Contender& one = contenders[i];
        if (!one.rejection && one.supported != 0 && !isStraight(one) && one.significance >= leastSignificance) {
            curves.push_back(&one);
            present.set(one.shape.index());
        }
    }
    if (present.count() < 2)
        return;
    // A poor oval that hops between round outlines must first lose to those of its own kind.
    std::vector<Contender*> general;
    std::ranges::copy_if(curves, std::back_inserter(general), [](const Contender* one) {
        return one->precedence == Precedence::Needed || one->precedence == Precedence::Spare;
    });
    rejectRepeats(general, leastSignificance, frame);
    std::ranges::stable_sort(curves, {}, &Contender::precedence);
    rejectRepeats(curves, leastSignificance, frame);
}

/// Ties, and those that take no part, keep the fixed order in which each kind has put its own.
std::vector<std::size_t> surestFirst(const std::vector<Contender>& contenders)
{
    // Contenders are large, so their keys are sorted apart from them.
    std::vector<std::pair<double, std::size_t>> keys;
    std::vector<std::size_t> others;
    keys.reserve(contenders.size());
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        if (contenders[i].supported != 0)
            keys.emplace_back(-contenders[i].significance, i);
        else
            others.push_back(i);
    }
    std::ranges::sort(keys);
    std::vector<std::size_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
    order.insert(order.end(), others.begin(), others.end());
    return order;
}

} // namespace

std::vector<Candidate> compete(std::vector<Contender> contenders, double leastSignificance, Size frame)
{
    const std::vector<std::size_t> order = surestFirst(contenders);
    const auto takesPart = [&](std::size_t i) { return contenders[i].supported != 0; };
    const bool hasCurves = std::ranges::any_of(contenders, [&](const Contender& one) {
        return !isStraight(one) && !one.rejection && one.significance >= leastSignificance;
    });

    applyPrecedence(contenders, order, leastSignificance, frame);
    Claims claims(frame, contenders.size());
    for (const std::size_t i : order) {
        Contender& contender = contenders[i];
        if (contender.rejection || !takesPart(i))
            continue;
        if (contender.significance < leastSignificance) {
            contender.rejection = {"significance", "significance", contender.significance, leastSignificance};
            continue;
        }
        if (!hasCurves)
            continue;
        const double share =
            static_cast<double>(std::popcount(claims.unclaimed(contender))) / std::popcount(contender.supported);
        const double left = share * (contender.significance + contender.searchCost) - contender.searchCost;
        // What is mostly another's outline is that shape again, however much evidence the two share.
        if (share <= contender.leastOwnShare)
            contender.rejection = {"significance", unclaimedSignificance, std::min(left, -contender.searchCost),
                                   leastSignificance};
        else if (left < leastSignificance)
            contender.rejection = {"significance", unclaimedSignificance, left, leastSignificance};
        else
            claims.add(contender);
    }

    std::array<std::size_t, kindCount> places{};
    for (const Contender& contender : contenders)
        ++places.at(kindIndexOf(contender));
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    std::vector<Candidate> candidates(contenders.size());
    for (const std::size_t i : order)
        candidates[places.at(kindIndexOf(contenders[i]))++] = static_cast<const Candidate&>(contenders[i]);
    return candidates;
}

} // namespace houghscope
