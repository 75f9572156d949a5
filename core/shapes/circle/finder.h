#pragma once

#include "core/shapes/circle/fit.h"
#include "core/shapes/circle/vote_picture.h"
#include "core/shapes/finder.h"

namespace houghscope {

/// The stages from edges to circles.
class CircleFinder : public Finder {
public:
    explicit CircleFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    void start() override;
    Proposal collect(Result& result) override;
    void select(Result& result, std::span<Contender> candidates) override;

    void addDistributions(Distributions& distributions) override;
    DevicePicture votePicture(const StageView& view) override;

    /// Waits for the device.
    std::span<const gpu::CircleFit> fits() { return m_fit.fits(m_edges.runtime()); }

private:
    const CircleVotes& votes();

    EdgeFinder& m_edges;
    CircleVoteStage m_votes;
    CircleFitStage m_fit;
    CircleVotePainter m_painter;
};

} // namespace houghscope
