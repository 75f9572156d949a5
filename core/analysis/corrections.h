#pragma once

#include "core/analyzer.h"
#include "core/tuning/example.h"

namespace houghscope {

/// Moves the removed detections aside, and puts the added shapes after the others of their kind.
void applyCorrections(Analysis& analysis, const Corrections& corrections);

bool isOn(const Addition& addition, const Frame& frame);

/// Whether one of the detections is this shape already.
bool isAmong(const Addition& addition, std::span<const Detection> detections, Size frame);

/// The shape that a drawing stands for, as yet on no frame.
Addition additionOf(const Example& example);

} // namespace houghscope
