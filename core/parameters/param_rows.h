#pragma once

#include "core/error.h"
#include "core/param_table.h"
#include "core/text.h"

#include <type_traits>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name, not an expression.
#define FIELD(member) [](auto& params) -> auto& { return params.member; }
// NOLINTBEGIN(bugprone-macro-parentheses): as above, of KindParams<Geometry>.
#define KIND_FIELD(Geometry, member) [](auto& params) -> auto& { return params.template of<Geometry>().member; }
// NOLINTEND(bugprone-macro-parentheses)

/// Builders for the rows of the parameter table. `field` is a generic lambda that returns a reference into Params.
namespace houghscope::rows {

struct About {
    std::string_view key;
    std::string_view label;
    std::string_view group;
    std::string_view unit;
    std::string_view help;
    bool advanced = false;
};

inline constexpr bool advanced = true;

/// The base of every row; prefixes the key to whatever `set` throws.
ParamSpec text(const About& about, decltype(ParamSpec::get) get, decltype(ParamSpec::set) set);

/// Fill in ParamSpec::notAbove and ParamSpec::hasHistogram.
ParamSpec notAbove(std::string_view key, ParamSpec spec);
ParamSpec withHistogram(ParamSpec spec);

bool isAuto(std::string_view value);

/// Those of core/grouping_params.h.
std::vector<ParamSpec> groupingRows();

template <typename Field>
using FieldType = std::remove_cvref_t<std::invoke_result_t<Field, Params&>>;

template <typename Field>
ParamSpec number(const About& about, const ParamRange& range, Field field)
{
    using T = FieldType<Field>;
    constexpr bool allowsAuto = !std::is_arithmetic_v<T>;
    constexpr bool isInteger = std::is_same_v<T, int> || std::is_same_v<T, Auto<int>>;
    using Number = std::conditional_t<isInteger, int, double>;

    const auto get = [field](const Params& params) {
        const Auto<Number> value = field(params);
        return value ? formatNumber(*value) : std::string(autoText);
    };
    const auto set = [field, range](Params& params, std::string_view value) {
        field(params) =
            allowsAuto && isAuto(value) ? T{} : T(static_cast<Number>(parseInRange(value, range, isInteger)));
    };
    ParamSpec spec = text(about, get, set);
    spec.kind = isInteger ? ParamKind::Integer : ParamKind::Real;
    spec.allowsAuto = allowsAuto;
    spec.range = range;
    return spec;
}

/// For an enumeration or a bool, with `choices` in the order of its values.
template <typename Field>
ParamSpec choice(const About& about, const std::vector<std::string_view>& choices, Field field)
{
    const auto get = [field, choices](const Params& params) {
        return std::string(choices.at(static_cast<std::size_t>(field(params))));
    };
    const auto set = [field, choices](Params& params, std::string_view value) {
        field(params) = static_cast<FieldType<Field>>(parseChoice(value, choices));
    };
    ParamSpec spec = text(about, get, set);
    spec.kind = ParamKind::Choice;
    spec.choices = choices;
    return spec;
}

} // namespace houghscope::rows
