#include "core/shapes/circle/vote_picture.h"

#include <algorithm>
#include <numbers>

namespace houghscope {

DevicePicture CircleVotePainter::allRadii(Runtime& runtime, const Layout& layout, const CircleVotes& votes)
{
    for (Buffer& picture : m_pictures)
        runtime.reserve(picture, layout.size().area() * sizeof(cl_int));
    Size coarser;
    for (int index = layout.levelCount() - 1; index >= 0; --index) {
        const Size size{layout.levels.at(index).width, layout.levels.at(index).height};
        runtime.launch({"circle/views.cl", "addLevelOfCentres"}, runtime.tileCount(size), votes.votes, votes.planes,
                       index, centreLimits, m_pictures.at((index + 1) % 2), coarser, size, m_pictures.at(index % 2));
        coarser = size;
    }
    constexpr int wholeCircle = 200;
    return {m_pictures[0], packed(layout.size()), gpu::PaintVotes, {}, 0, {0, wholeCircle, 0}};
}

DevicePicture CircleVotePainter::oneRadius(EdgeFinder& edges, double radius, int polarity, CircleMethod method)
{
    const Layout& layout = edges.layout();
    const Features& features = edges.features();
    Runtime& runtime = edges.runtime();
    radius = std::clamp(radius, 1.0, 1e5);
    // Large circles are sampled, so that the picture stays quick to draw.
    const int outline = static_cast<int>(2 * std::numbers::pi * radius);
    const int ringSteps = method == CircleMethod::Classic ? std::min(outline, 512) : 0;
    runtime.reserveZeroed(m_pictures[0], layout.size().area() * sizeof(cl_int));
    runtime.launch({"circle/views.cl", "voteOneRadius"}, runtime.listTeams(Team::Tile), edges.edges().points,
                   edges.edges().counts, features.values, layout.full(), static_cast<float>(radius), polarity,
                   ringSteps, m_pictures[0]);
    // The scale is that of a circle in focus, so a radius at which there is none stays dim.
    const int inFocus = ringSteps > 0 ? 2 * ringSteps : outline / 2;
    return {m_pictures[0], packed(layout.size()), gpu::PaintVotes, {}, 0, {2, inFocus, 0.2F, true}};
}

} // namespace houghscope
