#pragma once

#include <QString>

#include <cstdint>
#include <span>

// SVG drawings for a report. Each needs at least one value, and its caption is HTML.
namespace houghscope::html {

QString histogram(std::span<const double> values, const QString& caption, std::uint32_t colour);

/// Counts in their order, numbered from 1.
QString countPlot(std::span<const int> counts, const QString& caption, std::uint32_t colour);

} // namespace houghscope::html
