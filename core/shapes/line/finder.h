#pragma once

#include "core/edges/edge_finder.h"
#include "core/shapes/line/fit.h"
#include "core/shapes/line/peaks.h"
#include "core/stage_view.h"

namespace houghscope {

/// The stages from edges to lines.
class LineFinder {
public:
    explicit LineFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    const LineVotes& votes();
    /// Enqueues the work.
    void start();
    /// Waits for the device.
    void collect(Result& result);

    Histogram voteCounts();

private:
    double distance();
    void chooseVotes();
    const std::vector<Line>& merged();

    EdgeFinder& m_edges;
    LineVoteStage m_votes;
    LinePeakStage m_peaks;
    LinePeakStage m_lowerPeaks;
    LineFitStage m_fit;
    Revision m_fitRevision = 0;
    Memo<Revision, double, double> m_mergeMemo;
    double m_voteTrend = 0;
    int m_automaticVotes = 0;
    std::vector<Line> m_merged;
};

} // namespace houghscope
