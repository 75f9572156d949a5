#pragma once

#include "core/analyzer.h"

#include <QString>

#include <span>
#include <vector>

namespace houghscope {

QString capitalised(const QString& text);

/// The step between the labels of an axis: 1, 2 or 5 times a power of ten.
double roundStep(double minimum);

/// Counts in about forty bins, each a round step wide. They start at a multiple of five steps, and are at least five.
struct Bins {
    double from = 0;
    double step = 1;
    std::vector<int> counts;
};

Bins binned(std::span<const double> values);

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
