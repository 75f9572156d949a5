#pragma once

#include "core/analyzer.h"

#include <QString>

#include <span>

namespace houghscope {

QString capitalised(const QString& text);

/// A message with each flag's name replaced by that of its control.
QString withLabels(QString message);

QString sizeUnit(const ScaleParams& scale);

/// Such as "Ø 23.25 mm", in pixels if there is no scale; for a line, its theta.
QString sizeLabel(const Detection& detection, const ScaleParams& scale);

/// What its shapes are called after a number.
QString countedName(const Kind& kind, bool isOne);

/// Such as "4 lines · 1 circle", for the kinds searched for.
QString countLabel(std::span<const Detection> detections, const Params& params);

} // namespace houghscope
