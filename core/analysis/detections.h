#pragma once

#include "core/analyzer.h"

#include <span>

namespace houghscope {

/// Each candidate with its rank as its identity.
std::vector<Detection> untracked(std::span<const Candidate> candidates);

/// Applies the corrections to a result's detections, numbers those that are left and gives them real sizes.
Analysis finished(Result result, std::vector<Detection> detections, const Corrections& corrections = {});

/// The detection of this very shape or, failing that, the first that is nearly the same; null if there is none.
const Detection* findShape(std::span<const Detection> detections, const Shape& shape, Size frame);

/// What has become of an earlier detection: by its identity if it is tracked, and otherwise as findShape().
const Detection* followed(const Detection& earlier, const Analysis& analysis);

/// How well a click picks the shape, the best lowest: outlines within `tolerance` by their distance, then shapes
/// around the point by their size. Infinite for a miss.
double pickCost(const Shape& shape, Point point, double tolerance);

} // namespace houghscope
