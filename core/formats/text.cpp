#include "core/formats/text.h"

#include "core/error.h"

#include <array>
#include <charconv>
#include <cmath>

namespace houghscope {

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    if (trimmed(text).empty())
        return parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

double parseNumber(std::string_view text)
{
    std::string_view digits = trimmed(text);
    if (digits.starts_with('+'))
        digits.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error == std::errc{} && end == digits.end() && std::isfinite(value))
        return value;
    const bool hasComma = text.find(',') != std::string_view::npos;
    throw ParamError("'" + std::string(text) + "' is not a number" + (hasComma ? "; use a decimal point" : ""));
}

std::string formatNumber(double value)
{
    std::array<char, 32> text{};
    const bool isWhole = value == std::floor(value) && std::abs(value) < 1e15;
    const auto written = isWhole ? std::to_chars(text.begin(), text.end(), static_cast<long long>(value))
                                 : std::to_chars(text.begin(), text.end(), value);
    return {text.begin(), written.ptr};
}

} // namespace houghscope
