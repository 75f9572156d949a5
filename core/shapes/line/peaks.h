#pragma once

#include "core/runtime/device_list.h"
#include "core/shapes/line/votes.h"

namespace houghscope {

/// The accumulator's peaks as they are, exactly as OpenCV's HoughLines gives them.
class LinePeakStage {
public:
    /// lines() gives no more, since each takes hundreds of bytes on its way to the output.
    static constexpr int maxLines = 1'000'000;

    /// An automatic threshold near `held` gives way to it.
    void run(Runtime& runtime, const Layout& layout, const Edges& edges, const LineVotes& votes, Auto<int> threshold,
             int held = 0);

    /// Waits for the device.
    std::vector<Line> lines(Runtime& runtime, const LineVotes& votes);
    int count() const { return m_peaks.count(); }
    int threshold() const { return m_peaks.note(); }
    int edgeCount() const { return m_peaks.note(1); }

private:
    Memo<Revision, Auto<int>> m_memo;
    DeviceList<gpu::LinePeak> m_peaks;
};

} // namespace houghscope
