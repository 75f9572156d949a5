#pragma once

#include "core/analyzer.h"

#include <array>
#include <span>
#include <vector>

namespace houghscope {

/// Gives the closed shapes their appearance and class, and counts them.
void classify(Analysis& analysis, std::span<const Reclassification> moved);

/// After that: counts the shapes whose middles lie in each named region and well.
void countInRegions(Analysis& analysis);

/// All that `derive` asks for but the tilt, which needs the edges.
void deriveFromLines(Analysis& analysis);

/// Without a class. An open shape gets none, nor does one outside the picture.
void measureAppearances(std::span<Detection> detections, const Result& result);

/// Size, two opponent colours and brightness, each in steps that can just be told apart.
using Traits = std::array<double, 4>;

Traits traitsOf(double size, std::uint32_t colour);

/// For each, the number of its cluster. Clusters are what a gap parts, however many or wide they are.
std::vector<std::size_t> clustersOf(std::span<const Traits> traits);

/// Such as "red" or "grey".
std::string_view colourWord(std::uint32_t colour);

} // namespace houghscope
