#include "core/tuning/scorecard.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

class Counter {
public:
    explicit Counter(int wanted)
        : m_isHit(wanted)
        , m_tally{wanted}
    {
    }

    void count(const Scorecard::Entry& entry)
    {
        const bool isNew = entry.wantedIndex >= 0 && !m_isHit[entry.wantedIndex];
        if (isNew)
            m_isHit[entry.wantedIndex] = true;
        ++(isNew ? m_tally.hits : m_tally.strays);
    }

    const Tally& tally() const { return m_tally; }

private:
    std::vector<bool> m_isHit;
    Tally m_tally;
};

} // namespace

template <typename Shape>
void Scorecard::add(const Lesson& lesson, const Shape& shape, Entry entry)
{
    double least = 1;
    bool isMarked = false;
    const auto isNearest = [&](const Example& example) {
        const double distance = misfit(shape, example);
        if (distance > least)
            return false;
        least = distance;
        isMarked = true;
        return true;
    };
    for (int i = 0; i < std::ssize(lesson.wanted); ++i) {
        if (isNearest(lesson.wanted[i]))
            entry.wantedIndex = m_wantedCount + i;
    }
    for (const Example& example : lesson.unwanted) {
        if (isNearest(example))
            entry.wantedIndex = -1;
    }
    if (isMarked || lesson.isComplete)
        m_entries.push_back(entry);
}

void Scorecard::add(const Lesson& lesson, const Result& result, const FindParams& kinds)
{
    if (kinds.lines) {
        for (const Line& line : result.lines)
            add(lesson, line, {Kind::Line, static_cast<double>(line.votes)});
    }
    if (kinds.segments) {
        for (const Segment& segment : result.segments)
            add(lesson, segment, {Kind::Segment, lengthOf(segment)});
    }
    if (kinds.circles) {
        for (const Circle& circle : result.circles)
            add(lesson, circle, {Kind::Circle, circle.radius, circle.score});
    }
    m_wantedCount += static_cast<int>(lesson.wanted.size());
}

Tally Scorecard::tally() const
{
    Counter counter(m_wantedCount);
    for (const Entry& entry : m_entries)
        counter.count(entry);
    return counter.tally();
}

/// Lowers the threshold past one entry after another. Of equally good ranges, the widest is the safest.
Scorecard::Cut Scorecard::bestRange(const Cut& cut, std::vector<Entry> entries) const
{
    const auto value = [&](const Entry& entry) {
        const double worst = cut.value(entry) + (entry.wantedIndex >= 0 ? -cut.scatter : cut.scatter);
        return entry.kind == cut.kind ? std::clamp(worst, cut.low, cut.high) : cut.high;
    };
    std::ranges::sort(entries, std::greater{}, value);
    Counter counter(m_wantedCount);
    Cut best = cut;
    std::pair<double, double> bestMerit{-1, 0};
    double above = cut.high;
    const auto consider = [&](double below) {
        const std::pair merit{counter.tally().f1(), above - below};
        if (below < above && merit > bestMerit) {
            bestMerit = merit;
            best.low = below;
            best.high = above;
        }
        above = below;
    };
    for (const Entry& entry : entries) {
        consider(value(entry));
        counter.count(entry);
    }
    consider(cut.low);
    // Entries whose worst value is the lowest that there can be pass only if nothing is cut.
    if (counter.tally().f1() > bestMerit.first)
        best.low = best.high = cut.low;
    return best;
}

void Scorecard::fit(std::vector<Cut>& cuts)
{
    const std::vector<Cut> bounds = cuts;
    for (Cut& cut : cuts)
        cut.high = cut.low;
    const auto passing = [&](const Cut* ignored) {
        std::vector<Entry> entries = m_entries;
        std::erase_if(entries, [&](const Entry& entry) {
            return std::ranges::any_of(cuts, [&](const Cut& cut) {
                return &cut != ignored && cut.kind == entry.kind && cut.value(entry) < std::midpoint(cut.low, cut.high);
            });
        });
        return entries;
    };
    // The second pass takes back what an early cut gave up to drop entries that a later one drops for free.
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t i = 0; i < cuts.size(); ++i)
            cuts[i] = bestRange(bounds[i], passing(&cuts[i]));
    }
    m_entries = passing(nullptr);
}

} // namespace houghscope
