#pragma once

#include "core/analyzer.h"
#include "core/gauge/hull.h"
#include "core/pipeline.h"

#include <optional>
#include <vector>

namespace houghscope {

/// Inspects parts against plans that have a reference picture. The part in it becomes a template, which locates the
/// part in a frame, and then their edges are compared.
class ReferenceCheck {
public:
    explicit ReferenceCheck(const Device& device)
        : m_pipeline(device)
    {
    }

    /// Throws ParamError if the reference does not show the plan's part.
    Inspection inspect(const Analysis& analysis, const Plan& plan);

private:
    /// What was learnt of the reference. Its points are those of the searched picture, which is rectified if there is a
    /// plane.
    struct Reference {
        Plan plan;
        bool isMirrored = false;
        Size frame;
        PartPose pose;
        Homography toReal;
        Homography toPicture;
        Hull body; ///< In the picture.
        double margin = 0;
        bool isCutOff = false;
        std::vector<EdgePoint> edges;
        double contrast = 0; ///< Of the part's edges.
        Params search;
        Point middle; ///< Of the template.

        bool holds(Point point) const { return body.contains(toPicture(point), margin); }
    };

    Reference learn(const Plan& plan, const Frame& like);
    static void findBody(Reference& reference, const Analysis& analysis);
    static std::vector<OutlineChange> changesOf(const Reference& reference, const Homography& motion,
                                                const std::vector<EdgePoint>& seen, const Result& result);

    Pipeline m_pipeline;
    std::optional<Reference> m_reference;
};

} // namespace houghscope
