#pragma once

#include "core/tuning/change.h"
#include "core/tuning/tune.h"

namespace houghscope {

/// A parameter that the search varies, and the positions that it tries.
struct SearchAxis {
    enum class Type : std::uint8_t {
        Choice,    ///< Of equally good positions, the first is taken.
        Ordered,   ///< Of equally good neighbours, the middle one is taken.
        Narrowing, ///< A choice whose positions shut out shapes unlike the wanted ones.
        Canny,     ///< Ordered, but its positions depend on the others: see cannyPositions().
    };

    Type type;
    std::vector<Changes> positions;
};

KindSet wantedKinds(const std::vector<LabelledFrame>& frames);

/// Those that bear on the wanted shapes, the most telling first.
std::vector<SearchAxis> axesFor(const std::vector<LabelledFrame>& frames, const Params& start);

/// A change of several axes at once, from which a search that has come to rest starts again.
Changes restartFor(const std::vector<LabelledFrame>& frames, const Params& start);

/// Around the high threshold that `auto` chooses.
std::vector<Changes> cannyPositions(double automaticHigh);

} // namespace houghscope
