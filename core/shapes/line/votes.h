#pragma once

#include "core/edges/features.h"
#include "kernels/line/shared.h"

namespace houghscope {

/// See kernels/line/votes.cl.
struct LineVotes {
    Revision revision = 0;
    int level = 0; ///< Of the pyramid, in whose pixels it is.
    LineSpaceParams space;
    gpu::LineGrid grid{};
    Buffer trig;
    Buffer votes;

    double thetaDeg(int angle) const { return space.thetaMin + angle * space.thetaStep; }
    double rho(int bin) const;
};

/// Throws LimitError if the accumulator would be too large.
gpu::LineGrid lineGrid(const Runtime& runtime, Size size, const LineSpaceParams& space);

class LineVoteStage {
public:
    /// With `gate`, a point votes only for angles near its normal; without, for all, as in OpenCV.
    const LineVotes& run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features* gate,
                         const LineSpaceParams& space, int level = 0);

private:
    Memo<Size, LineSpaceParams> m_gridMemo;
    Memo<Revision, bool, LineSpaceParams, int> m_memo;
    LineVotes m_output;
};

} // namespace houghscope
