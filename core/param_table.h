#pragma once

#include "core/params.h"

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

enum class ParamKind : std::uint8_t {
    Integer,
    Real,
    Choice,  ///< One of `choices`.
    Choices, ///< One or more of `choices`, joined by commas.
    Text,    ///< A syntax of its own, which `help` gives; may be empty.
};

/// The groups that all kinds share. Each kind has one more, named by its title.
namespace group {
inline constexpr std::string_view shapes = "Shapes";
inline constexpr std::string_view picture = "Picture";
inline constexpr std::string_view edges = "Edges";
inline constexpr std::string_view measure = "Measure";
} // namespace group

struct ParamRange {
    double min = 0;
    double max = 0;
    double step = 1;     ///< What one key press should change. An integer must be `min` plus a multiple of it.
    double usualMax = 0; ///< Where a slider should end; larger values are typed. 0 for no slider.
};

/// One row of the table from which flags, sliders, presets, validation and the reference page are made. Values pass
/// through it as the text that a flag would take, so all of them share one parser and one set of messages.
struct ParamSpec {
    std::string_view key; ///< The flag without its dashes.
    std::string_view label;
    std::string_view group;
    std::string_view unit;
    std::string_view help;
    bool advanced = false; ///< Folded away in the window.

    ParamKind kind = ParamKind::Text;
    bool allowsAuto = false;
    ParamRange range;
    std::vector<std::string_view> choices;
    std::string_view notAbove; ///< The key of the other end, if this is the low end of a range.
    bool hasHistogram = false; ///< In Distributions::byKey.

    std::function<std::string(const Params&)> get;
    /// Throws ParamError, naming the key, and then leaves the parameters unchanged. Does not call validate().
    std::function<void(Params&, std::string_view)> set;
};

inline constexpr std::string_view autoText = "auto";

std::span<const ParamSpec> paramTable();

/// Throws ParamError for an unknown key.
const ParamSpec& paramSpec(std::string_view key);

/// These throw ParamError, saying what is allowed.
double parseInRange(std::string_view value, const ParamRange& range, bool isInteger);
std::size_t parseChoice(std::string_view value, const std::vector<std::string_view>& choices);

/// Whether the row is the low end of a range and lies above the other end.
bool isOutOfOrder(const ParamSpec& low, const Params& params);

/// The values that flags or keywords give, by the parameter's key.
using Overrides = std::map<std::string_view, std::vector<std::string>>;

/// Of several values, templates, classes, regions and calibration marks add up, and otherwise the last one holds.
/// Throws ParamError.
Params overridden(Params params, const Overrides& overrides);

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
