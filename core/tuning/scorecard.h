#pragma once

#include "core/kind_tuning.h"

namespace houghscope {

/// The detections that count, over all frames, and what each one is.
class Scorecard {
public:
    struct Entry {
        Shape shape;
        int wantedIndex = -1; ///< Which wanted shape it is, or -1 for an unwanted one.
    };

    /// A threshold on the entries of one kind. It lies between `low` and `high`, and at first it is `low`.
    struct Cut : Threshold {
        std::size_t kind = 0;
    };

    /// `kinds` says which lists of the result count.
    void add(const LabelledFrame& labelled, const Result& result, KindSet kinds);

    MatchCounts counts() const;

    /// Gives each cut the range in which it does best, given the middles of the others, and drops the entries that the
    /// middles cut off.
    void fit(std::vector<Cut>& cuts);

private:
    void add(const LabelledFrame& labelled, const Shape& shape);
    Cut bestRange(const Cut& cut, std::vector<Entry> entries) const;

    std::vector<Entry> m_entries;
    int m_wantedCount = 0;
};

} // namespace houghscope
