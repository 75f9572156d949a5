#pragma once

#include "core/params.h"

#include <QStringList>

namespace houghscope {

/// Names that loadPreset() takes: coins, lanes and so on.
QStringList builtInPresets();

/// Reads a file or, if there is none of that name, a built-in preset. Throws InputError if it cannot be read, and
/// ParamError, naming the file and the key, for an unknown key, a bad value or a newer version.
Params loadPreset(const QString& pathOrName);

/// Writes every value, atomically. Throws OutputError.
void savePreset(const QString& path, const Params& params);

} // namespace houghscope
