#pragma once

#include "core/analyzer.h"

#include <QImage>

namespace houghscope {

struct Dimension;

/// The size at which a report shows the frame: large enough for the labels.
Size reportPictureSize(const Analysis& analysis);

/// As HTML: the picture with its shapes numbered and these dimensions, the checks, and the shapes' rows.
QString frameSection(const Analysis& analysis, QImage picture, const std::vector<Dimension>& dimensions);

/// A check's limits as HTML, such as "9.9 to 10.1".
QString limitsText(const Check& check);

} // namespace houghscope
