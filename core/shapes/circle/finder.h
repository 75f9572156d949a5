#pragma once

#include "core/evidence/conic_finder.h"
#include "core/shapes/circle/vote_picture.h"

namespace houghscope {

/// The stages from edges to circles.
class CircleFinder : public ConicFinder {
public:
    using ConicFinder::ConicFinder;

    void start() override;
    Proposer collect(Result& result) override;
    void select(Result& result, std::span<Proposal> candidates) override;

    void addDistributions(Distributions& distributions) override;
    DevicePicture votePicture(const StageView& view) override;

private:
    const CircleVotes& votes();

    CircleVoteStage m_votes;
    Memo<Revision, float, float, float, bool> m_memo;
    DeviceList<gpu::ConicSeed> m_centres;
    DeviceList<gpu::ConicSeed> m_seeds;
    CircleVotePainter m_painter;
};

} // namespace houghscope
