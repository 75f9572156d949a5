#pragma once

#include "core/evidence/finder.h"
#include "core/evidence/verifier.h"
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

    int levelCount(Size size, const Params& params) const override;
    void start() override;
    Proposer collect(Result& result) override;
    void verify(std::span<Proposal> candidates) override;
    void select(Result& result, std::span<Proposal> candidates) override;

    void addDistributions(Distributions& distributions) override;
    DevicePicture votePicture(const StageView& view) override;
    std::optional<Size> voteCells(const StageView& view) override;

private:
    const LineVotes& votes();
    double distance();

    Proposer collectRaw(Result& result);
    /// Waits for the device. What it returns fills m_merged, on any thread.
    std::function<void()> merger();

    EdgeFinder& m_edges;
    LineVoteStage m_votes;
    LinePeakStage m_peaks;
    LinePeakStage m_lowerPeaks;
    LineFitStage m_fit;
    LineVoteStage m_coarseVotes;
    LineFitStage m_coarseFit;
    LineVerifier m_verifier;
    Revision m_fitRevision = 0;
    Memo<Revision, LineMerging> m_mergeMemo;
    std::vector<Proposal> m_merged;
};

} // namespace houghscope
