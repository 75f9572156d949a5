#pragma once

#include "core/tuning/change.h"
#include "core/tuning/tune.h"

namespace houghscope {

/// A parameter that the search turns, and the positions that it tries.
struct Dial {
    enum class Kind : std::uint8_t {
        Choice,    ///< Of equally good positions, the first is taken.
        Ladder,    ///< Of equally good neighbours, the middle one is taken.
        Narrowing, ///< A choice whose positions shut out shapes unlike the wanted ones.
        Canny,     ///< A ladder whose positions depend on the others: see cannyPositions().
    };

    Kind kind;
    std::vector<Changes> positions;
};

/// Those that bear on the wanted shapes, the most telling first.
std::vector<Dial> dialsFor(const std::vector<Lesson>& lessons, const Params& start);

/// A change of several dials at once, from which a search that has come to rest starts again.
Changes leapFor(const std::vector<Lesson>& lessons, const Params& start);

/// Around the high threshold that `auto` chooses.
std::vector<Changes> cannyPositions(double automaticHigh);

} // namespace houghscope
