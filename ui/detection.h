#pragma once

#include "ui/shape.h"

#include <QString>

namespace houghscope {

/// A shape as the window lists it.
struct Detection {
    Shape shape;
    int number = 0; ///< Its identity if it is tracked, and otherwise its rank among its kind, from 1.

    bool operator==(const Detection&) const = default;
};

/// A circle's diameter or a segment's length, in the scale's unit or without one in pixels. A line has none.
std::optional<double> sizeOf(const Shape& shape, const Scale& scale);

QString sizeUnit(const ScaleParams& scale);

/// Such as "Ø 23.25 mm"; for a line, its angle.
QString sizeLabel(const Shape& shape, const ScaleParams& scale);

/// Such as "4 lines · 1 circle", for the kinds searched for.
QString countLabel(std::span<const Detection> detections, const FindParams& find);

} // namespace houghscope
