#pragma once

#include "core/shapes/finder.h"
#include "core/shapes/line/fit.h"
#include "core/shapes/line/peaks.h"
#include "core/shapes/line/selection.h"

namespace houghscope {

/// The stages from edges to lines.
class LineFinder : public Finder {
public:
    explicit LineFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    void start() override;
    void propose(Result& result, std::vector<Contender>& contenders) override;
    void select(Result& result, std::span<Candidate> candidates) override;

    void addDistributions(Distributions& distributions) override;
    DevicePicture votePicture(const StageView& view) override;
    std::optional<Size> voteCells(const StageView& view) override;

private:
    const LineVotes& votes();
    double distance();
    void chooseVotes();
    void proposeRaw(Result& result, std::vector<Contender>& contenders);
    const std::vector<Contender>& merged();

    EdgeFinder& m_edges;
    LineVoteStage m_votes;
    LinePeakStage m_peaks;
    LinePeakStage m_lowerPeaks;
    LineFitStage m_fit;
    Revision m_fitRevision = 0;
    Memo<Revision, LineMerging> m_mergeMemo;
    double m_voteTrend = 0;
    int m_automaticVotes = 0;
    std::vector<Contender> m_merged;
};

} // namespace houghscope
