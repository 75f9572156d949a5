#pragma once

#include "core/frame.h"
#include "core/stage_view.h"

#include <span>

// A frame's pixels as colours, and back, without the device.
namespace houghscope {

/// Of the pixel at (x, y) and every `step`th to its right, which must all lie within the frame.
void readColours(const Frame& frame, int x, int y, int step, std::span<Rgba> colours);

Rgba colourAt(const Frame& frame, int x, int y);

Plane<Rgba> pixelsOf(const Frame& frame);

/// Ignores alpha. The frame is grey if the pixels are.
Frame frameOf(const Plane<Rgba>& pixels);

} // namespace houghscope
