#pragma once

#include "core/labels.h"

#include <QString>

namespace houghscope {

/// NAME.csv beside the picture.
QString labelPath(const QString& picturePath);

/// Throws InputError, naming the line.
std::vector<LabelRow> loadLabels(const QString& path);
/// Saves atomically. Throws OutputError.
void saveLabels(const QString& path, const Labels& labels);

} // namespace houghscope
