#include "core/tuning/tune.h"

#include "core/error.h"
#include "core/tuning/dials.h"
#include "core/tuning/open_thresholds.h"

#include <algorithm>
#include <span>
#include <utility>

namespace houghscope {
namespace {

// The dials are turned in turn, at most this often each. It bounds a climb at about 100 runs of each frame.
constexpr std::size_t rounds = 2;

FindParams kindsIn(const std::vector<Lesson>& lessons, bool withUnwanted)
{
    FindParams kinds{false, false, false};
    for (const Lesson& lesson : lessons) {
        for (const Example& example : lesson.wanted)
            findsKindOf(kinds, example) = true;
        for (const Example& example : std::span(lesson.unwanted).first(withUnwanted ? lesson.unwanted.size() : 0))
            findsKindOf(kinds, example) = true;
    }
    return kinds;
}

/// The defaults, with all that says where to look and what becomes of the result.
Params freshStart(const Params& start, const FindParams& wanted)
{
    Params params = start;
    params.channel = {};
    params.equalize = {};
    params.gradient = {.source = start.gradient.source};
    params.canny = {};
    params.strokeWidth = {};
    if (wanted.lines || wanted.segments)
        params.angles = {};
    if (wanted.lines) {
        params.lineSpace = {};
        params.lines = {};
        params.lines.refine = start.lines.refine;
    }
    if (wanted.segments)
        params.segments = {};
    if (wanted.circles) {
        params.circleSpace = {};
        params.circles = {};
    }
    return params;
}

/// Turns one dial at a time, fitting the thresholds afresh at each position.
class Search {
public:
    Search(Pipeline& pipeline, const std::vector<Lesson>& lessons, const KeepGoing& keepGoing, bool narrows)
        : m_pipeline(pipeline)
        , m_trials(pipeline, keepGoing)
        , m_lessons(lessons)
        , m_thresholds(lessons)
        , m_wantedKinds(kindsIn(lessons, false))
        , m_markedKinds(kindsIn(lessons, true))
        , m_narrows(narrows)
    {
    }

    Tuning run(const Params& start)
    {
        if (m_wantedKinds == FindParams{false, false, false})
            throw ParamError("there is no wanted shape to tune for; mark at least one");
        Scorecard card;
        for (const Lesson& lesson : m_lessons)
            card.add(lesson, m_pipeline.run(lesson.frame, start), m_markedKinds);
        Tuning tuning{start, card.tally(), card.tally()};

        // Other kinds would only cost time.
        Params params = start;
        params.find = m_wantedKinds;
        m_best = {m_thresholds.opened(params), {}, {}};
        try {
            search(params);
        } catch (const Trials::Cancelled&) {
            tuning.isCancelled = true;
        }
        keepSummit();
        if (m_best.tally.hits > 0 && m_best.tally.f1() >= tuning.before.f1()) {
            tuning.params = m_best.params;
            tuning.params.find = kindsToFind(start.find);
            tuning.after = m_best.tally;
        }
        return tuning;
    }

private:
    struct Candidate {
        Params open; ///< With the thresholds wide open.
        Params params;
        Tally tally;
    };

    /// A kind with no wanted shape goes if it has unwanted ones.
    FindParams kindsToFind(FindParams find) const
    {
        const bool isComplete = std::ranges::any_of(m_lessons, &Lesson::isComplete);
        for (const auto kind : {&FindParams::lines, &FindParams::segments, &FindParams::circles})
            find.*kind = m_wantedKinds.*kind || (find.*kind && !(m_markedKinds.*kind) && !isComplete);
        return find;
    }

    bool isPerfect() const { return m_best.tally.f1() == 1; }

    void search(const Params& start)
    {
        m_best = tried(m_best.open);
        if (const Params fresh = m_thresholds.opened(freshStart(start, m_wantedKinds));
            !isPerfect() && fresh != m_best.open)
            keepIfBetter(tried(fresh));

        const std::vector<Dial> dials = dialsFor(m_lessons, start);
        const Changes leap = m_narrows ? Changes() : leapFor(m_lessons, start);
        climb(dials, 0, leap.empty() ? 1 : 0.5);
        if (leap.empty() || isPerfect())
            return;
        m_summit = std::exchange(m_best, {});
        m_best = tried(changed(m_summit.open, leap));
        climb(dials, 0.5, 0.5);
    }

    /// Goes back to the end of the first climb, unless the second has got higher.
    void keepSummit()
    {
        if (m_summit.tally.hits > 0 && m_summit.tally.f1() >= m_best.tally.f1())
            m_best = m_summit;
    }

    /// It is `share` of the search, of which `done` came before.
    void climb(const std::vector<Dial>& dials, double done, double share)
    {
        const std::size_t most = rounds * dials.size();
        std::size_t end = dials.size();
        for (std::size_t turn = 0; turn < end; ++turn) {
            m_trials.reach(done + share * static_cast<double>(turn + 1) / static_cast<double>(most + 1));
            const Dial& dial = dials[turn % dials.size()];
            if (m_narrows && dial.kind == Dial::Kind::Narrowing && m_best.tally.hits > 0)
                narrow(dial);
            else if (!isPerfect() && improve(dial))
                end = std::min(turn + dials.size(), most);
        }
    }

    std::optional<Scorecard> score(const Params& params)
    {
        Scorecard card;
        for (const Lesson& lesson : m_lessons) {
            const auto result = m_trials.run(lesson.frame, params);
            if (!result)
                return std::nullopt;
            card.add(lesson, *result, m_wantedKinds);
        }
        return card;
    }

    /// The fit only foretells a run with its thresholds. Where that could become the best, the run is made.
    Candidate tried(const Params& open, bool winsTies = false)
    {
        std::optional<Scorecard> card = score(open);
        if (!card)
            return {open, open, {}};
        Candidate asRun{open, open, card->tally()};
        const Params params = m_thresholds.fitted(open, *card);
        if (card->tally().hits == 0)
            return asRun;
        if (card->tally().f1() > m_best.tally.f1() || winsTies)
            card = score(params);
        return card && card->tally().f1() >= asRun.tally.f1() ? Candidate{open, params, card->tally()} : asRun;
    }

    bool keepIfBetter(const Candidate& candidate)
    {
        const bool isBetter = candidate.tally.f1() > m_best.tally.f1();
        if (isBetter)
            m_best = candidate;
        return isBetter;
    }

    std::vector<Changes> positionsOf(const Dial& dial)
    {
        if (dial.kind != Dial::Kind::Canny)
            return dial.positions;
        const auto result = m_trials.run(m_lessons.front().frame, changed(m_best.open, cannyAuto()));
        return result ? cannyPositions(result->resolved.canny.high.value_or(0)) : std::vector<Changes>();
    }

    bool improve(const Dial& dial)
    {
        std::vector<Candidate> candidates;
        for (const Changes& position : positionsOf(dial)) {
            const Params open = changed(m_best.open, position);
            candidates.push_back(open == m_best.open ? m_best : tried(open));
        }
        const auto f1 = [](const Candidate& candidate) { return candidate.tally.f1(); };
        const auto first = std::ranges::max_element(candidates, {}, f1);
        if (first == candidates.end())
            return false;
        const auto end = std::find_if(first, candidates.end(), [&](const Candidate& c) { return f1(c) < f1(*first); });
        const bool isOrdered = dial.kind == Dial::Kind::Ladder || dial.kind == Dial::Kind::Canny;
        return keepIfBetter(isOrdered ? first[(end - first) / 2] : *first);
    }

    void narrow(const Dial& dial)
    {
        for (const Changes& position : dial.positions) {
            const Candidate candidate = tried(changed(m_best.open, position), true);
            if (candidate.tally.f1() >= m_best.tally.f1()) {
                m_best = candidate;
                return;
            }
        }
    }

    Pipeline& m_pipeline;
    Trials m_trials;
    const std::vector<Lesson>& m_lessons;
    OpenThresholds m_thresholds;
    FindParams m_wantedKinds;
    FindParams m_markedKinds;
    bool m_narrows;
    Candidate m_best;   ///< Of this climb.
    Candidate m_summit; ///< Of the first, once the second has begun.
};

} // namespace

Tuning tune(Pipeline& pipeline, const std::vector<Lesson>& lessons, const Params& start, const KeepGoing& keepGoing)
{
    return Search(pipeline, lessons, keepGoing, false).run(start);
}

Tuning moreLikeThis(Pipeline& pipeline, const Frame& frame, const Example& example, const Params& start,
                    const KeepGoing& keepGoing)
{
    const std::vector<Lesson> lessons{{frame, {example}, {}}};
    return Search(pipeline, lessons, keepGoing, true).run(start);
}

} // namespace houghscope
