#pragma once

#include "core/evidence/finder.h"
#include "core/evidence/verifier.h"

namespace houghscope {

/// However rough a fit is, outlines farther off than this share of its shorter semi-axis are its neighbours.
inline constexpr double maxClaimShare = 0.15;

/// The finder of a kind whose outline is closed, and which the verifier judges.
class ConicFinder : public Finder {
public:
    explicit ConicFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    /// After start(). Waits for the device.
    std::span<const gpu::ConicFit> fits() { return m_verifier.verified(m_edges.runtime()); }
    ConicVerifier& verifier() { return m_verifier; }

protected:
    EdgeFinder& edges() { return m_edges; }

private:
    EdgeFinder& m_edges;
    ConicVerifier m_verifier;
};

/// The log odds at which a rough fit is worth an exact one.
float minRoughLogOdds(const Params& params);

struct WeighedFit {
    gpu::ConicFit fit{};
    double significance = 0;
};

/// The fits that are worth a verdict, in a fixed order. `priorWeight` is how far their look-alikes count; see
/// look_alikes.h.
std::vector<WeighedFit> weighFits(std::span<const gpu::ConicFit> fits, const Params& params, double priorWeight,
                                  Size frame);

Proposal conicProposal(const Candidate& candidate, const EllipticArc& outline, const gpu::ConicFit& fit);

} // namespace houghscope
