#include "core/pipeline/display.h"

#include "kernels/views/shared.h"

#include <algorithm>

namespace houghscope {
namespace {

Size within(Size size, Size limit)
{
    return {std::min(size.width, limit.width), std::min(size.height, limit.height)};
}

} // namespace

DevicePicture DisplayStage::shrinkEdges(Runtime& runtime, const Edges& edges, const Layout& layout, int level,
                                        Size size)
{
    const gpu::Level& source = layout.levels.at(level);
    size = within(size, {source.width, source.height});
    runtime.enterStage("render");
    runtime.reserveZeroed(m_shown, size.area() * sizeof(cl_int));
    runtime.launch({"views/display.cl", "shrinkEdges"}, runtime.listTeams(Team::Tile), edges.points, edges.counts,
                   source, level, size, m_shown);
    return {m_shown, packed(size), gpu::PaintMagnitudes, {}, gpu::ShownWhite};
}

DevicePicture DisplayStage::toneVotes(Runtime& runtime, DevicePicture votes, Size size, bool measures)
{
    runtime.enterStage("render");
    const VoteTone tone = votes.tone;
    if (tone.spread > 0) {
        const auto spread = [&](cl_int2 step, Buffer& sums) {
            runtime.reserve(sums, votes.size().area() * sizeof(cl_int));
            runtime.launch({"views/display.cl", "spreadVotes"}, runtime.tileCount(votes.size()), votes.data,
                           votes.size(), tone.spread, step, sums);
            votes.data = sums;
        };
        spread({{1, 0}}, m_acrossSums);
        spread({{0, 1}}, m_sums);
    }

    size = within(size, votes.size());
    if (measures)
        runtime.reserveZeroed(m_statistics, sizeof(gpu::VoteStatistics));
    runtime.reserve(m_pooled, size.area() * sizeof(cl_int));
    runtime.reserve(m_shown, size.area() * sizeof(cl_int));
    runtime.launch({"views/display.cl", "poolVotes"}, runtime.tileCount(size), votes.data, votes.plane, size, measures,
                   m_pooled, m_statistics);
    const auto show = [&](std::string_view kernel) {
        runtime.launch({"views/display.cl", kernel}, runtime.tileCount(size), m_pooled, m_statistics,
                       tone.minPeak * (tone.spread + 1) * (tone.spread + 1), tone.typicalShare, size, m_shown);
    };
    show("toneVotes");
    if (tone.glows && size != votes.size())
        show("addGlow");
    return {m_shown, packed(size), gpu::PaintVotes, {}, gpu::ShownWhite};
}

} // namespace houghscope
