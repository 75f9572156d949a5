#pragma once

#include "core/evidence/competition.h"

namespace houghscope {

/// A straight edge runs on for some way beside the bend that it turns into, and the bend beside it. So where two such
/// outlines still stand, both are made to end at the point where they touch.
void joinTangents(std::span<std::vector<Proposal>> kinds, Size frame);

/// For how long a tangent stays within reach of a circle.
double tangentOverrun(double radius);

} // namespace houghscope
