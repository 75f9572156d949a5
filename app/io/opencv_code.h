#pragma once

#include "core/result.h"

#include <QString>

namespace houghscope {

enum class Language : std::uint8_t { Python, Cpp };

/// A whole OpenCV program that reads the result's frame, finds its edges and prints one `rho theta_deg` row for each
/// raw line. Comments say where OpenCV has no exact equal.
QString openCvCode(Language language, const Result& result);

} // namespace houghscope
