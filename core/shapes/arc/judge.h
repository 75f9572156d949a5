#pragma once

#include "core/evidence/competition.h"
#include "core/evidence/significance.h"
#include "kernels/common/curves.h"

namespace houghscope {

/// The side of a pixel of the evidence's level, in those of the picture.
inline double pixelsOf(const gpu::CurveEvidence& evidence)
{
    return 1 << evidence.level;
}

/// Weighs the fitted arcs of one picture.
class ArcJudge {
public:
    struct Weight {
        std::size_t fit = 0;
        double significance = 0;
        double cost = 0;
    };

    struct Trial {
        std::size_t fit = 0;
        Agreement agreement;
        /// Besides its place, a curve has three free parameters that take about so many values each.
        double choices = 1;
    };

    ArcJudge(const Result& result, double spread);

    /// A sample is a hit by chance if one of the edges around lies within `tolerance` pixels, and has the right
    /// direction.
    Agreement agreementOf(const gpu::CurveEvidence& evidence, double tolerance, double directionChance) const;
    /// Most fits are far too poor to be worth a verdict, and are left out.
    std::vector<Weight> weigh(std::span<const Trial> trials) const;

    Size frame;
    double samplesPerPixel;

private:
    double m_placeCost;
    double m_minListed;
};

Proposal arcProposal(const Shape& shape, const EllipticArc& outline, const gpu::CurveEvidence& evidence,
                     ArcJudge::Weight weight);

/// Puts the proposals in a fixed order, surest first, and drops those that repeat a surer one: many seeds end on the
/// same outline.
void dropRepeats(std::vector<Proposal>& proposals, Size frame);

} // namespace houghscope
