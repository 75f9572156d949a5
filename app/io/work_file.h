#pragma once

#include "core/work.h"

#include <QString>

namespace houghscope {

inline constexpr const char* workExtension = "houghscope";

/// Saves atomically, with sources relative to the file, so that they can move together. Throws OutputError, also for
/// work that could not be opened again.
void saveWork(const QString& path, Work work);

/// Gives sources as whole paths. Its source is looked for at `movedTo` if that is given, and otherwise relative to the
/// file and then where it was; if it is nowhere, it has the first of those paths. Throws InputError.
Work loadWork(const QString& path, const QString& movedTo = {});

/// Changes with the file's contents, of which it samples a megabyte; empty for what is no file.
std::string fingerprintOf(const QString& path);

/// Whether its source is a file or a folder.
bool hasSourceFile(const Work& work);

} // namespace houghscope
