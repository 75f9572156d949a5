#include "core/text.h"

#include "core/error.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <utility>

namespace houghscope {

std::string_view trimmed(std::string_view text)
{
    // Spreadsheets and web pages pad with no-break spaces too.
    constexpr std::array<std::string_view, 6> blanks{" ", "\t", "\r", "\n", "\u00a0", "\u202f"};
    for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
        for (const std::string_view blank : blanks) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

std::string lowerCase(std::string text)
{
    std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
    return text;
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

std::string formatDigits(double value, int digits)
{
    std::array<char, 32> text{};
    return {text.begin(), std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits).ptr};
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
