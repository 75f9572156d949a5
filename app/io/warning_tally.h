#pragma once

#include "core/result.h"

#include <QString>

#include <map>

namespace houghscope {

/// Counts the warnings of many frames. Those that differ only in their figures are of one kind.
class WarningTally {
public:
    /// Returns those of a kind that had not yet come up.
    std::vector<std::string> add(const Result& result);

    /// The first of each kind, with where it was and in how many frames; empty if there were none.
    QString text() const;

private:
    struct Entry {
        std::string first;
        std::string source;
        int frames = 0;
    };

    std::map<std::string, Entry> m_kinds;
};

} // namespace houghscope
