#pragma once

#include "app/io/library_code.h"
#include "core/result.h"

namespace houghscope {

/// A whole OpenCV program that reads the result's frame, finds its edges and prints one `rho theta_deg` row for each
/// raw line. Comments say where OpenCV has no exact equal.
QString openCvCode(Language language, const Result& result);

} // namespace houghscope
