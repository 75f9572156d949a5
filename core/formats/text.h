#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

std::string_view trimmed(std::string_view text);

/// Of ASCII letters only.
std::string lowerCase(std::string text);

/// The trimmed parts between separators; none for blank text.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A finite number with a decimal point, whatever the locale. Throws ParamError.
double parseNumber(std::string_view text);

/// The shortest text that parseNumber() reads back as the same value.
std::string formatNumber(double value);

/// To so many significant digits, for values that may be of any magnitude.
std::string formatDigits(double value, int digits);

template <typename Parts>
std::string joined(const Parts& parts, std::string_view separator)
{
    std::string text;
    for (const auto& part : parts)
        text.append(text.empty() ? "" : separator).append(part);
    return text;
}

} // namespace houghscope
