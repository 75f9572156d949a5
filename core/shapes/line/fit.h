#pragma once

#include "core/runtime/device_list.h"
#include "core/shapes/line/votes.h"

namespace houghscope {

/// Fits a line to each of the highest peaks of the gated accumulator. The vote threshold plays no part here.
class LineFitStage {
public:
    Revision run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                 const LineVotes& votes, const std::vector<AngleRange>& angles, int peakCount);

    /// Waits for the device.
    std::span<const gpu::LineFit> fits(Runtime& runtime) { return m_fits.items(runtime); }

private:
    Memo<LineSpaceParams, std::vector<AngleRange>> m_angleMemo;
    Memo<Revision, std::vector<AngleRange>, int> m_memo;
    Buffer m_wantedAngles;
    DeviceList<gpu::LinePeak> m_peaks;
    DeviceList<gpu::LinePeak> m_highest;
    DeviceList<gpu::LineFit> m_fits;
};

} // namespace houghscope
