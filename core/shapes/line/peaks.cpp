#include "core/shapes/line/peaks.h"

#include <algorithm>

namespace houghscope {

void LinePeakStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const LineVotes& votes,
                        Auto<int> threshold, int held)
{
    m_memo.update(votes.revision, threshold, [&] {
        runtime.enterStage("line peaks");
        const Size cells{votes.grid.bins, votes.grid.angles};
        // The longest lines run the length of the picture, and gather from a strip one step wide.
        const double perPoint = votes.space.rhoStep / std::min(layout.size().width, layout.size().height);
        // No two neighbours are both peaks.
        m_peaks.reset(runtime, cells.area() / 2 + 1);
        runtime.launch({"line/peaks.cl", "findPeaks"}, runtime.tileCount(cells), votes.votes, votes.grid,
                       threshold.value_or(-1), held, edges.counts, static_cast<float>(perPoint), m_peaks.capacity(),
                       m_peaks.buffer());
        m_peaks.startReading(runtime);
    });
}

std::vector<Line> LinePeakStage::lines(Runtime& runtime, const LineVotes& votes)
{
    const auto listed = m_peaks.items(runtime);
    const auto rank = [](const gpu::LinePeak& peak) { return std::tuple(-peak.votes, peak.angle, peak.bin); };
    std::vector<gpu::LinePeak> peaks(listed.begin(), listed.end());
    if (std::ssize(peaks) > maxLines) {
        std::ranges::nth_element(peaks, peaks.begin() + maxLines, {}, rank);
        peaks.resize(maxLines);
    }
    std::ranges::sort(peaks, {}, rank);
    std::vector<Line> lines;
    lines.reserve(peaks.size());
    for (const gpu::LinePeak& peak : peaks)
        lines.push_back({votes.rho(peak.bin), votes.thetaDeg(peak.angle), peak.votes});
    return lines;
}

} // namespace houghscope
