#pragma once

#include "core/params.h"
#include "core/stage_view.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>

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
    std::string_view notAbove;                 ///< The key of the other end, if this is the low end of a range.
    Histogram Distributions::* cuts = nullptr; ///< What this threshold cuts through.

    std::function<std::string(const Params&)> get;
    /// Throws ParamError, naming the key, and then leaves the parameters unchanged. Does not call validate().
    std::function<void(Params&, std::string_view)> set;
};

inline constexpr std::string_view autoText = "auto";

std::span<const ParamSpec> paramTable();

/// Throws ParamError for an unknown key.
const ParamSpec& paramSpec(std::string_view key);

/// Whether the row is the low end of a range and lies above the other end.
bool isOutOfOrder(const ParamSpec& low, const Params& params);

} // namespace houghscope
