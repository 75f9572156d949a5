#pragma once

#include "core/edges/layout.h"
#include "core/shapes/template/learning.h"
#include "kernels/template/shared.h"

#include <span>
#include <vector>

namespace houghscope {

/// The tables with which the kernels search for the templates in pictures of one size.
struct SearchPlan {
    std::vector<gpu::TemplatePass> passes;
    std::vector<gpu::TemplatePoints> points;
    /// The R-table: for each pass and angle, where each voter's response lies from a cell.
    std::vector<cl_int> table;
    std::vector<cl_float2> turns;
};

SearchPlan planSearch(std::span<const TemplateModel> models, Interval scales, Interval angles, const Layout& layout);

/// How far the range runs from its start, from 0 to 360 degrees.
double sweepOf(Interval angles);

/// The nearest of the R-table's directions.
int directionOf(Point normal);

/// The template's own level that a pass matches with a level of the picture.
int modelLevelOf(const gpu::TemplatePass& pass, int level);

} // namespace houghscope
