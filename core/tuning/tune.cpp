#include "core/error.h"
#include "core/kind_tuning.h"
#include "core/tuning.h"
#include "core/tuning/open_thresholds.h"
#include "core/tuning/trials.h"

#include <algorithm>
#include <span>
#include <utility>

namespace houghscope {
namespace {

// The axes are searched in turn, at most this often each. It bounds a climb at about 100 runs of each frame.
constexpr std::size_t rounds = 2;

KindSet markedKinds(const std::vector<LabelledFrame>& frames)
{
    KindSet marked = wantedKinds(frames);
    for (const LabelledFrame& labelled : frames) {
        for (const Example& example : labelled.unwanted)
            marked.set(example.kind->index());
    }
    return marked;
}

/// The defaults, with all that says where to look and what becomes of the result.
Params freshStart(const Params& start, KindSet wanted)
{
    Params params = start;
    params.channel = {};
    params.equalize = {};
    params.gradient = {.source = start.gradient.source};
    params.canny = {};
    params.strokeWidth = {};
    params.significance = {};
    for (const Kind* kind : kinds()) {
        if (wanted[kind->index()])
            kind->tuning().reset(params);
    }
    return params;
}

/// Coordinate ascent: varies one axis at a time, fitting the thresholds afresh at each position.
class ParameterSearch {
public:
    ParameterSearch(Pipeline& pipeline, const std::vector<LabelledFrame>& frames, const KeepGoing& keepGoing,
                    bool narrows)
        : m_pipeline(pipeline)
        , m_trials(pipeline, keepGoing)
        , m_frames(frames)
        , m_thresholds(frames)
        , m_wantedKinds(wantedKinds(frames))
        , m_markedKinds(markedKinds(frames))
        , m_narrows(narrows)
    {
    }

    Tuning run(const Params& start)
    {
        if (m_wantedKinds.none())
            throw ParamError("there is no wanted shape to tune for; mark at least one");
        Scorecard card;
        for (const LabelledFrame& labelled : m_frames)
            card.add(labelled, m_pipeline.run(labelled.frame, start), m_markedKinds);
        Tuning tuning{start, card.counts(), card.counts()};

        // Other kinds would only cost time.
        Params params = start;
        params.find = m_wantedKinds;
        m_best = {m_thresholds.opened(params), {}, {}};
        try {
            search(params);
        } catch (const Trials::Cancelled&) {
            tuning.isCancelled = true;
        }
        keepFirstOptimum();
        if (m_best.counts.hits > 0 && m_best.counts.f1() >= tuning.before.f1()) {
            tuning.params = m_best.params;
            tuning.params.find = kindsToFind(start.find);
            tuning.after = m_best.counts;
        }
        return tuning;
    }

private:
    struct Trial {
        Params open; ///< With the thresholds wide open.
        Params params;
        MatchCounts counts;
    };

    /// A kind with no wanted shape goes if it has unwanted ones.
    KindSet kindsToFind(KindSet find) const
    {
        const bool isComplete = std::ranges::any_of(m_frames, &LabelledFrame::isComplete);
        return m_wantedKinds | (isComplete ? KindSet() : find & ~m_markedKinds);
    }

    bool isPerfect() const { return m_best.counts.f1() == 1; }

    void search(const Params& start)
    {
        m_best = tried(m_best.open);
        if (const Params fresh = m_thresholds.opened(freshStart(start, m_wantedKinds));
            !isPerfect() && fresh != m_best.open)
            keepIfBetter(tried(fresh));

        const std::vector<SearchAxis> axes = axesFor(m_frames, start);
        const Changes restart = m_narrows ? Changes() : restartFor(m_frames, start);
        climb(axes, 0, restart.empty() ? 1 : 0.5);
        if (restart.empty() || isPerfect())
            return;
        m_firstOptimum = std::exchange(m_best, {});
        m_best = tried(changed(m_firstOptimum.open, restart));
        climb(axes, 0.5, 0.5);
    }

    /// Goes back to the end of the first climb, unless the second has got higher.
    void keepFirstOptimum()
    {
        if (m_firstOptimum.counts.hits > 0 && m_firstOptimum.counts.f1() >= m_best.counts.f1())
            m_best = m_firstOptimum;
    }

    /// It is `share` of the search, of which `done` came before.
    void climb(const std::vector<SearchAxis>& axes, double done, double share)
    {
        const std::size_t maximum = rounds * axes.size();
        std::size_t end = axes.size();
        for (std::size_t turn = 0; turn < end; ++turn) {
            m_trials.advance(done + share * static_cast<double>(turn + 1) / static_cast<double>(maximum + 1));
            const SearchAxis& axis = axes[turn % axes.size()];
            if (m_narrows && axis.type == SearchAxis::Type::Narrowing && m_best.counts.hits > 0)
                narrow(axis);
            else if (!isPerfect() && improve(axis))
                end = std::min(turn + axes.size(), maximum);
        }
    }

    std::optional<Scorecard> score(const Params& params)
    {
        Scorecard card;
        for (const LabelledFrame& labelled : m_frames) {
            const auto result = m_trials.run(labelled.frame, params);
            if (!result)
                return std::nullopt;
            card.add(labelled, *result, m_wantedKinds);
        }
        return card;
    }

    /// The fit only foretells a run with its thresholds. Where that could become the best, the run is made.
    Trial tried(const Params& open, bool winsTies = false)
    {
        std::optional<Scorecard> card = score(open);
        if (!card)
            return {open, open, {}};
        Trial asRun{open, open, card->counts()};
        const Params params = m_thresholds.fitted(open, *card);
        if (card->counts().hits == 0)
            return asRun;
        if (card->counts().f1() > m_best.counts.f1() || winsTies)
            card = score(params);
        return card && card->counts().f1() >= asRun.counts.f1() ? Trial{open, params, card->counts()} : asRun;
    }

    bool keepIfBetter(const Trial& candidate)
    {
        const bool isBetter = candidate.counts.f1() > m_best.counts.f1();
        if (isBetter)
            m_best = candidate;
        return isBetter;
    }

    std::vector<Changes> positionsOf(const SearchAxis& axis)
    {
        if (axis.type != SearchAxis::Type::Canny)
            return axis.positions;
        const auto result = m_trials.run(m_frames.front().frame, changed(m_best.open, cannyAuto()));
        return result ? cannyPositions(result->resolved.canny.high.value_or(0)) : std::vector<Changes>();
    }

    bool improve(const SearchAxis& axis)
    {
        std::vector<Trial> candidates;
        for (const Changes& position : positionsOf(axis)) {
            const Params open = changed(m_best.open, position);
            candidates.push_back(open == m_best.open ? m_best : tried(open));
        }
        const auto f1 = [](const Trial& candidate) { return candidate.counts.f1(); };
        const auto first = std::ranges::max_element(candidates, {}, f1);
        if (first == candidates.end())
            return false;
        const auto end = std::find_if(first, candidates.end(), [&](const Trial& c) { return f1(c) < f1(*first); });
        const bool isOrdered = axis.type == SearchAxis::Type::Ordered || axis.type == SearchAxis::Type::Canny;
        return keepIfBetter(isOrdered ? first[(end - first) / 2] : *first);
    }

    void narrow(const SearchAxis& axis)
    {
        for (const Changes& position : axis.positions) {
            const Trial candidate = tried(changed(m_best.open, position), true);
            if (candidate.counts.f1() >= m_best.counts.f1()) {
                m_best = candidate;
                return;
            }
        }
    }

    Pipeline& m_pipeline;
    Trials m_trials;
    const std::vector<LabelledFrame>& m_frames;
    OpenThresholds m_thresholds;
    KindSet m_wantedKinds;
    KindSet m_markedKinds;
    bool m_narrows;
    Trial m_best;         ///< Of this climb.
    Trial m_firstOptimum; ///< Of the first, once the second has begun.
};

} // namespace

Tuning tune(Pipeline& pipeline, const std::vector<LabelledFrame>& frames, const Params& start,
            const KeepGoing& keepGoing)
{
    return ParameterSearch(pipeline, frames, keepGoing, false).run(start);
}

Tuning moreLikeThis(Pipeline& pipeline, const Frame& frame, const Example& example, const Params& start,
                    const KeepGoing& keepGoing)
{
    const std::vector<LabelledFrame> frames{{frame, {example}, {}}};
    return ParameterSearch(pipeline, frames, keepGoing, true).run(start);
}

} // namespace houghscope
