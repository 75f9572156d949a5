#pragma once

#include "core/runtime/device_list.h"
#include "core/shapes/circle/votes.h"

namespace houghscope {

/// From the accumulators to fitted outlines: kernels/circle/peaks.cl, circle/radii.cl, circle/fit.cl and
/// circle/windows.cl.
class CircleFitStage {
public:
    /// `findsShortArcs` looks further down the votes, for scores that the usual search would not reach.
    Revision run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                 const CircleVotes& votes, bool findsShortArcs);
    /// Waits for the device.
    std::span<const gpu::CircleFit> fits(Runtime& runtime) { return m_fits.items(runtime); }

private:
    Memo<> m_directionMemo;
    Memo<Revision, bool> m_memo;
    Buffer m_directions;
    DeviceList<gpu::CircleSeed> m_centres;
    DeviceList<gpu::CircleSeed> m_windows;
    DeviceList<gpu::CircleSeed> m_seeds;
    DeviceList<gpu::CircleFit> m_fits;
};

} // namespace houghscope
