#pragma once

#include "core/params.h"

#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// A new value for a row of the parameter table.
struct Change {
    std::string_view key;
    std::string value;

    bool operator==(const Change&) const = default;
};

using Changes = std::vector<Change>;

/// Throws ParamError for a value out of range.
Params changed(Params params, const Changes& changes);

/// What turns `from` into `to`.
Changes changesBetween(const Params& from, const Params& to);

/// One alternative for each value.
std::vector<Changes> alternatives(std::string_view key, const std::vector<std::string>& values);
std::vector<Changes> alternatives(std::string_view key, const std::vector<double>& values);

/// Both thresholds, the low one at half of the high one as `auto` has it.
Changes cannyAt(double high);
Changes cannyAuto();

/// The value of `angles` for these ranges.
std::string anglesText(const std::vector<AngleRange>& ranges);
/// Whole degrees, from `margin` before `first` to as far after `last`.
AngleRange anglesAround(double first, double last, double margin);

/// Within what the parameter allows.
double inRange(std::string_view key, double value);

/// For messages, with at most so many decimals.
std::string rounded(double value, int decimals = 1);

std::string pointText(Point point);

} // namespace houghscope
