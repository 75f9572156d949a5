#pragma once

#include "core/result.h"

namespace houghscope::test {

/// Each lists what is missed and what is extra, and is empty if the shapes match one to one within the tolerances.
std::string mismatch(const std::vector<Circle>& found, const std::vector<Circle>& wanted, double tolerance);
std::string mismatch(const std::vector<Segment>& found, const std::vector<Segment>& wanted, double tolerance);
/// Lines are compared where they pass `anchor`.
std::string mismatch(const std::vector<Line>& found, const std::vector<Line>& wanted, Point anchor, double tolerance,
                     double toleranceDeg);

} // namespace houghscope::test
