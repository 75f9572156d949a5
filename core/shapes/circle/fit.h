#pragma once

#include "core/evidence/verifier.h"
#include "core/shapes/circle/votes.h"

namespace houghscope {

/// From the accumulators to verified outlines: kernels/circle/peaks.cl, circle/radii.cl, circle/fit.cl and
/// circle/windows.cl.
class CircleFitStage {
public:
    /// `findsShortArcs` looks further down the votes, for scores that the usual search would not reach.
    void run(EdgeFinder& finder, const CircleVotes& votes, bool findsShortArcs, ConicVerifier& verifier);

private:
    Memo<> m_directionMemo;
    Memo<Revision, bool, float> m_memo;
    Buffer m_directions;
    DeviceList<gpu::ConicSeed> m_centres;
    DeviceList<gpu::ConicSeed> m_windows;
    DeviceList<gpu::ConicSeed> m_seeds;
};

} // namespace houghscope
