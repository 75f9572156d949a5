#pragma once

#include "core/shapes/circle/judge.h"

#include <QDir>

namespace houghscope {

/// A picture, as far as the judge sees it, and its true circles.
struct Sample {
    std::string set;    ///< A labelled set, "cases" for drawn pictures, or "none" for those without circles.
    std::string source; ///< Who labelled it.
    Size size;
    Params resolved;
    double spread = 0;
    std::vector<gpu::CircleFit> fits;
    std::vector<Circle> truth;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<Circle> ovals = {}; ///< Labels that are too oval to count either way, as circles of their area.
};

/// From `labelled/` and `cases/` in the folder, with drawn textures.
std::vector<Sample> loadSamples(const QDir& folder);

} // namespace houghscope
