#pragma once

#include "core/curve.h"

#include <span>

namespace houghscope {

/// What one caliper found of an outline, in real units.
struct OutlineSample {
    double share = 0;             ///< How far along the outline it lies.
    std::optional<double> offset; ///< Of the edge, along the outline's normal; empty where there is none.
};

struct OutlineFit {
    /// A share of a standard deviation so small that any measurement is linear over it.
    static constexpr double errorStep = 1e-3;

    Curve outline;
    /// The outline with each of its independent errors added in turn, at errorStep.
    std::vector<Curve> variations;
    /// Every sample, from the fitted outline. Outliers do not move the fit, but they are kept here as evidence.
    std::vector<OutlineSample> samples;
};

/// Moves the outline onto its samples. Nothing if under a third of them have an edge.
std::optional<OutlineFit> fitOutline(const Curve& outline, std::vector<OutlineSample> samples, double pixelSize);

/// The outline as it would be fitted if its edge lay off by these offsets, at errorStep. What their own scatter would
/// explain is left out.
Curve displacedBy(const Curve& outline, std::span<const OutlineSample> offsets);

} // namespace houghscope
