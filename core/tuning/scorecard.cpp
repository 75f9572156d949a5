#include "core/tuning/scorecard.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

class Counter {
public:
    explicit Counter(int wanted)
        : m_isHit(wanted)
        , m_counts{wanted}
    {
    }

    void count(const Scorecard::Entry& entry)
    {
        const bool isNew = entry.wantedIndex >= 0 && !m_isHit[entry.wantedIndex];
        if (isNew)
            m_isHit[entry.wantedIndex] = true;
        ++(isNew ? m_counts.hits : m_counts.falseAlarms);
    }

    const MatchCounts& counts() const { return m_counts; }

private:
    std::vector<bool> m_isHit;
    MatchCounts m_counts;
};

} // namespace

void Scorecard::add(const LabelledFrame& labelled, const Shape& shape)
{
    Entry entry{shape};
    double minimum = 1;
    bool isMarked = false;
    const auto isNearest = [&](const Example& example) {
        const double distance = misfit(shape, example);
        if (distance > minimum)
            return false;
        minimum = distance;
        isMarked = true;
        return true;
    };
    for (int i = 0; i < std::ssize(labelled.wanted); ++i) {
        if (isNearest(labelled.wanted[i]))
            entry.wantedIndex = m_wantedCount + i;
    }
    for (const Example& example : labelled.unwanted) {
        if (isNearest(example))
            entry.wantedIndex = -1;
    }
    if (isMarked || labelled.isComplete)
        m_entries.push_back(entry);
}

void Scorecard::add(const LabelledFrame& labelled, const Result& result, KindSet kinds)
{
    for (const Candidate& found : result.kept) {
        if (kinds[kindIndexOf(found)])
            add(labelled, found.shape);
    }
    m_wantedCount += static_cast<int>(labelled.wanted.size());
}

MatchCounts Scorecard::counts() const
{
    Counter counter(m_wantedCount);
    for (const Entry& entry : m_entries)
        counter.count(entry);
    return counter.counts();
}

/// Lowers the threshold past one entry after another. Of equally good ranges, the widest is the safest.
Scorecard::Cut Scorecard::bestRange(const Cut& cut, std::vector<Entry> entries) const
{
    const auto value = [&](const Entry& entry) {
        if (entry.shape.index() != cut.kind)
            return cut.high;
        return std::clamp(cut.value(entry.shape) + (entry.wantedIndex >= 0 ? -cut.scatter : cut.scatter), cut.low,
                          cut.high);
    };
    std::ranges::sort(entries, std::greater{}, value);
    Counter counter(m_wantedCount);
    Cut best = cut;
    std::pair<double, double> bestMerit{-1, 0};
    double above = cut.high;
    const auto consider = [&](double below) {
        const std::pair merit{counter.counts().f1(), above - below};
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
    if (counter.counts().f1() > bestMerit.first)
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
                return &cut != ignored && cut.kind == entry.shape.index() &&
                       cut.value(entry.shape) < std::midpoint(cut.low, cut.high);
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
