#pragma once

#include "core/edges/device_picture.h"
#include "core/edges/edge_finder.h"
#include "core/shapes/circle/votes.h"

#include <array>

namespace houghscope {

/// Draws the circle votes at full size; see kernels/circle/views.cl. A picture lasts until the next call.
class CircleVotePainter {
public:
    /// How far each centre stands above its surroundings, where 100 is about a third of a whole circle's votes.
    DevicePicture allRadii(Runtime& runtime, const Layout& layout, const CircleVotes& votes);
    DevicePicture oneRadius(EdgeFinder& edges, double radius, int polarity, CircleMethod method);

private:
    std::array<Buffer, 2> m_pictures;
};

} // namespace houghscope
