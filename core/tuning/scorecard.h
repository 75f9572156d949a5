#pragma once

#include "core/tuning/tune.h"

namespace houghscope {

/// The detections that count, over all lessons, and what each one is.
class Scorecard {
public:
    enum class Kind : std::uint8_t { Line, Segment, Circle };

    struct Entry {
        Kind kind;
        double size = 0;      ///< Votes, length or radius.
        double score = 0;     ///< Of a circle.
        int wantedIndex = -1; ///< Which wanted shape it is, or -1 for an unwanted one.
    };

    /// A threshold that keeps the entries of one kind whose value is above it.
    struct Cut {
        Kind kind;
        std::function<double(const Entry&)> value;
        double low = 0; ///< The threshold lies between these. At first it is `low`.
        double high = 0;
        /// Values are taken to be this much worse than they are, so that no threshold rests on a difference of chance.
        double scatter = 0;
    };

    /// `kinds` says which lists of the result count.
    void add(const Lesson& lesson, const Result& result, const FindParams& kinds);

    Tally tally() const;

    /// Gives each cut the range in which it does best, given the middles of the others, and drops the entries that the
    /// middles cut off.
    void fit(std::vector<Cut>& cuts);

private:
    template <typename Shape>
    void add(const Lesson& lesson, const Shape& shape, Entry entry);
    Cut bestRange(const Cut& cut, std::vector<Entry> entries) const;

    std::vector<Entry> m_entries;
    int m_wantedCount = 0;
};

} // namespace houghscope
