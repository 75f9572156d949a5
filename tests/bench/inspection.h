#pragma once

#include "core/device.h"

namespace houghscope::bench {

/// Prints what a plan of 20 checks, a lens and a plane each add to finding a drawn plate's shapes.
void printInspection(const Device& device, double seconds);

} // namespace houghscope::bench
