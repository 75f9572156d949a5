#include "core/detections.h"
#include "core/error.h"
#include "core/geometry.h"
#include "core/kind_tuning.h"
#include "core/param_table.h"
#include "core/tuning.h"
#include "core/tuning/trials.h"

#include <algorithm>
#include <map>
#include <utility>

namespace houghscope {
namespace {

using Verdict = Explanation::Verdict;

/// The median, along the outline, of the strongest gradient within `advance` across it.
double gradientAlong(const std::vector<CurvePoint>& outline, double advance, const Plane<float>& gradient)
{
    const auto [width, height] = gradient.size;
    const int steps = static_cast<int>(std::min<double>(advance, std::max(width, height)));
    std::vector<float> ridges;
    for (const CurvePoint& point : outline) {
        float ridge = 0;
        for (int step = -steps; step <= steps; ++step) {
            const Point at = point.position + step * point.normal;
            const long x = std::clamp(std::lround(at.x), 0L, width - 1L);
            const long y = std::clamp(std::lround(at.y), 0L, height - 1L);
            ridge = std::max(ridge, gradient.values[y * width + x]);
        }
        ridges.push_back(ridge);
    }
    const auto middle = ridges.begin() + std::ssize(ridges) / 2;
    std::ranges::nth_element(ridges, middle);
    return *middle;
}

/// Searches for the fewest and mildest remedies that find the shape.
class RemedySearch {
public:
    /// Which remedy each hypothesis gets, by their positions.
    using RemedySet = std::map<std::size_t, std::size_t>;

    RemedySearch(Trials& trials, const Miss& miss)
        : m_trials(trials)
        , m_miss(miss)
        , m_hypotheses(hypothesesOf(miss))
        , m_target(miss.example)
    {
    }

    const Hypothesis& hypothesis(std::size_t index) const { return m_hypotheses[index]; }

    const Example& target() const { return m_target; }

    Params paramsWith(const RemedySet& chosen) const
    {
        Params params = m_miss.result.params;
        for (const auto& [hypothesis, remedy] : chosen)
            params = changed(params, m_hypotheses[hypothesis].remedies[remedy]);
        return params;
    }

    std::optional<RemedySet> findRemedies()
    {
        if (const auto chosen = fromVerdicts())
            return pared(*chosen);
        RemedySet eased;
        for (const Hypothesis::Role role : {Hypothesis::Role::Bound, Hypothesis::Role::Filter}) {
            for (std::size_t i = 0; i < m_hypotheses.size(); ++i) {
                if (m_hypotheses[i].role == role)
                    eased[i] = m_hypotheses[i].remedies.size() - 1;
            }
            if (const auto chosen = withOneMore(eased, role == Hypothesis::Role::Bound ? 0 : 0.5))
                return pared(*chosen);
        }
        return std::nullopt;
    }

private:
    /// Where the detector has a candidate for the shape, its verdict names the parameter, and after that the next one.
    std::optional<RemedySet> fromVerdicts()
    {
        RemedySet chosen;
        for (std::optional<Result> result = m_miss.result; result;) {
            const Candidate* rejected = findRejected(*result, m_target);
            const std::string_view key = rejected != nullptr && rejected->rejection ? rejected->rejection->key : "";
            const auto blamed = std::ranges::find(m_hypotheses, key, &Hypothesis::key);
            const auto index = static_cast<std::size_t>(blamed - m_hypotheses.begin());
            if (blamed == m_hypotheses.end() || blamed->role == Hypothesis::Role::Setting ||
                !chosen.emplace(index, blamed->remedies.size() - 1).second)
                break;
            if (works(chosen))
                return chosen;
            result = m_trials.run(m_miss.result.frame, paramsWith(chosen));
        }
        return std::nullopt;
    }

    bool works(const RemedySet& chosen)
    {
        try {
            const auto result = m_trials.run(m_miss.result.frame, paramsWith(chosen));
            const auto index = result ? findExample(*result, m_target) : std::nullopt;
            // Otherwise a loosely drawn shape would credit any change that happens to nudge it within the tolerance.
            if (result && index && m_target == m_miss.example)
                m_target.drawn =
                    m_target.kind->tuning().snapped(m_target.drawn, shapesOf(*result, *m_target.kind)[*index].shape);
            return index.has_value();
        } catch (const ParamError&) { // The remedy lies beyond the parameter's range.
            return false;
        }
    }

    std::optional<RemedySet> withOneMore(const RemedySet& base, double done)
    {
        if (works(base))
            return base;
        for (std::size_t i = 0; i < m_hypotheses.size(); ++i) {
            m_trials.advance(done + 0.5 * static_cast<double>(i) / static_cast<double>(m_hypotheses.size()));
            RemedySet chosen = base;
            for (std::size_t remedy = 0; !base.contains(i) && remedy < m_hypotheses[i].remedies.size(); ++remedy) {
                chosen[i] = remedy;
                if (works(chosen))
                    return chosen;
            }
        }
        return std::nullopt;
    }

    RemedySet pared(RemedySet chosen)
    {
        for (const auto& entry : RemedySet(chosen)) {
            RemedySet without = chosen;
            without.erase(entry.first);
            if (works(without))
                chosen = without;
        }
        for (auto& [hypothesis, remedy] : chosen) {
            const std::size_t known = std::exchange(remedy, 0);
            while (remedy < known && !works(chosen))
                ++remedy;
        }
        return chosen;
    }

    Trials& m_trials;
    const Miss& m_miss;
    std::vector<Hypothesis> m_hypotheses;
    Example m_target;
};

Recovery recover(Pipeline& pipeline, const Miss& miss, const Example& target, const Params& params)
{
    Recovery found;
    found.result = pipeline.run(miss.result.frame, params);
    found.index = findExample(found.result, target).value_or(0);
    found.shape = shapesOf(found.result, *target.kind)[found.index].shape;
    found.edgesAfter = pipeline.support(found.shape).size();
    pipeline.run(miss.result.frame, miss.result.params);
    found.edgesBefore = pipeline.support(found.shape).size();
    return found;
}

Cause lastResort(const Miss& miss)
{
    const std::string gradient = "its gradient of about " + rounded(miss.gradient, 0);
    if (miss.gradient <= miss.result.resolved.canny.high)
        return {"edges", "",
                "there is no clear edge along it: " + gradient + " is not above " + settingOf(miss, "canny-high") +
                    ", and lower thresholds do not bring it out"};
    return {miss.example.kind->tuning().drawing().stage, "",
            gradient + " is enough, but the edges within " + rounded(toleranceOf(miss.example), 0) +
                " px of it form no " + std::string(miss.example.kind->name) + " of their own"};
}

int countOf(const Kind& kind, const Result& result, const Corrections& corrections)
{
    const Analysis corrected = finished(result, untracked(result.kept), corrections);
    return static_cast<int>(
        std::ranges::count(corrected.detections, kind.index(), [](const Detection& one) { return one.id.kind; }));
}

/// The answer, if what was drawn is of a more general kind that is switched off: an oval drawn as a circle, say.
std::optional<Explanation> asGeneralKind(Pipeline& pipeline, const Frame& frame, const Params& params,
                                         const Example& missed, std::span<const CurvePoint> outline,
                                         const Corrections& corrections)
{
    // A drawing of the wrong kind cannot be as close as one of the right kind.
    constexpr double leeway = 2.5;
    for (const Kind* kind : kinds()) {
        if (kind->generalises != missed.kind->name || kind->isSought(params))
            continue;
        Params general = params;
        general.find.set(kind->index(), true);
        const Result result = pipeline.run(frame, general);
        const std::span<const Candidate> shapes = shapesOf(result, *kind);
        const auto distanceOf = [&](const Candidate& one) { return meanDistance(outline, one.shape); };
        const auto nearest = std::ranges::min_element(shapes, {}, distanceOf);
        if (nearest == shapes.end() || distanceOf(*nearest) > leeway * toleranceOf(missed))
            continue;
        // If it could well be drawn as the special kind, that kind has lost it for a reason of its own.
        const Curve own = outlineOf({*kind, nearest->shape});
        const Shape special =
            missed.kind->tuning().drawnThrough(std::array{pointOn(own, 0).position, pointOn(own, 0.5).position});
        if (distance(special, pointOn(own, 0.25).position) <= toleranceOf(missed))
            continue;
        // One that lies to a side is only a part of what was drawn.
        const auto middleOf = [](const Curve& curve) {
            return 0.5 * (pointOn(curve, 0).position + pointOn(curve, 0.5).position);
        };
        if (distance(middleOf(own), middleOf(outlineOf(missed))) > toleranceOf(missed))
            continue;
        const std::string reason = "it is no " + std::string(missed.kind->name) + ", and find " +
                                   paramSpec("find").get(params) + " leaves " + std::string(kind->plural) + " out";
        return Explanation{Verdict::Fixable,
                           {{"search", "find", reason}},
                           changesBetween(params, general),
                           kind->tuning().inWords(nearest->shape),
                           0,
                           countOf(*kind, result, corrections)};
    }
    return std::nullopt;
}

} // namespace

Explanation explain(Pipeline& pipeline, const Frame& frame, const Params& params, const Example& missed,
                    const KeepGoing& keepGoing, const Corrections& corrections)
{
    missed.kind->tuning().checkDrawn(missed.drawn);
    const std::vector<CurvePoint> outline = pointsInView(missed, frame.size);
    if (outline.empty())
        throw ParamError("the shape lies outside the picture, which is " + std::to_string(frame.size.width) + " x " +
                         std::to_string(frame.size.height));
    Params sought = params;
    sought.find.set(missed.kind->index(), true);
    Miss miss{missed, pipeline.run(frame, sought)};
    miss.gradient = gradientAlong(outline, toleranceOf(missed), pipeline.values({Stage::Gradient, 0, {}}));

    if (!findExample(miss.result, missed)) {
        if (const auto general = asGeneralKind(pipeline, frame, params, missed, outline, corrections))
            return *general;
    }

    Explanation answer;
    const auto countIn = [&](const Result& result) { return countOf(*missed.kind, result, corrections); };
    if (sought == params)
        answer.countBefore = countIn(miss.result);
    else
        answer.causes.push_back({"search", "find", "find " + paramSpec("find").get(params) + " leaves its kind out"});

    Trials trials(pipeline, keepGoing);
    RemedySearch search(trials, miss);
    std::optional<RemedySearch::RemedySet> chosen;
    try {
        chosen = findExample(miss.result, missed) ? RemedySearch::RemedySet() : search.findRemedies();
    } catch (const Trials::Cancelled&) {
        return {};
    }
    const auto blamesEvidence = [&](const auto& entry) {
        const std::string_view key = search.hypothesis(entry.first).key;
        return key == "significance" || key.ends_with("-score");
    };
    if (!chosen || std::ranges::any_of(*chosen, blamesEvidence)) {
        pipeline.run(frame, sought);
        // The circle that was drawn round a template says nothing of its outline.
        const bool isTemplate = missed.kind == &kindOf(Match());
        if (const Candidate* match = findRejected(miss.result, missed); match != nullptr || !isTemplate)
            answer.gaps = gapsOf(isTemplate ? match->shape : search.target().drawn, miss.result, toleranceOf(missed),
                                 pipeline.edgePoints());
    }
    if (!chosen) {
        answer.verdict = Verdict::OutOfReach;
        answer.causes = {lastResort(miss)};
        answer.countAfter = answer.countBefore;
        return answer;
    }

    const Recovery found = recover(pipeline, miss, search.target(), search.paramsWith(*chosen));
    for (const auto& entry : *chosen) {
        const Hypothesis& hypothesis = search.hypothesis(entry.first);
        answer.causes.push_back({hypothesis.stage, hypothesis.key, hypothesis.reason(found)});
    }
    answer.changes = changesBetween(params, found.result.params);
    answer.verdict = answer.changes.empty() ? Verdict::Found : Verdict::Fixable;
    answer.detection = missed.kind->tuning().inWords(found.shape);
    answer.countAfter = countIn(found.result);
    return answer;
}

} // namespace houghscope
