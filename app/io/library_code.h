#pragma once

#include "core/params.h"

#include <QStringList>

namespace houghscope {

enum class Language : std::uint8_t { Python, Cpp };

/// A whole program that uses the Python module or the C++ library, and prints what `detect` would for `input`, which
/// are the words that name it there.
QString libraryCode(Language language, const QStringList& input, const Params& params);

} // namespace houghscope
