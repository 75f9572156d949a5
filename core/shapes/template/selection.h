#pragma once

#include "core/evidence/competition.h"
#include "core/shapes/template/search_plan.h"

#include <span>
#include <vector>

namespace houghscope {

struct FittedTemplates {
    std::span<const gpu::TemplateFit> fits;
    std::span<const gpu::TemplatePass> passes;
    std::span<const TemplateModel> models;
    double spread = 0; ///< See GradientResponse.
};

/// Gives each fit its verdict. The best go first and claim their edges, and a fit that has mostly claimed ones is left
/// out: it is the same thing at another of its symmetries, or as another template.
std::vector<Proposal> judgeMatches(const FittedTemplates& fitted, const Params& resolved, Size frame);

} // namespace houghscope
