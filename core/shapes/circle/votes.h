#pragma once

#include "core/edges/features.h"
#include "kernels/circle/shared.h"

namespace houghscope {

/// What a centre needs, in 3 x 3 sums of votes: about half of a complete circle's, or most of a tiny one's.
inline constexpr gpu::CentreLimits centreLimits{.tiny = 21, .small = 68, .large = 120};

/// With `auto` resolved.
gpu::CircleRange circleRange(Size size, const CircleSpaceParams& params);

/// See kernels/circle/votes.cl.
struct CircleVotes {
    Revision revision = 0;
    gpu::CircleRange range{};
    CircleMethod method = CircleMethod::Gradient;
    Buffer planes;
    int tileCount = 0;
    std::size_t cellCount = 0;
    Buffer votes;
};

class CircleVoteStage {
public:
    const CircleVotes& run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                           const CircleSpaceParams& params);

private:
    void layOut(Runtime& runtime, const Layout& layout);
    void makeRings(Runtime& runtime);

    Memo<Revision, CircleSpaceParams> m_layoutMemo;
    Memo<> m_ringMemo;
    Memo<Revision, CircleSpaceParams> m_memo;
    Buffer m_blocks;
    Buffer m_ringOffsets;
    Buffer m_ringStarts;
    CircleVotes m_output;
};

} // namespace houghscope
