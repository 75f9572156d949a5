#pragma once

#include "core/error.h"

#include <filesystem>
#include <set>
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

/// A file of parameters is missing or cannot be read.
class FileError : public ParamError {
public:
    using ParamError::ParamError;
};

/// A regular file, as UTF-8 even if an editor saved it as UTF-16. Throws FileError with the cause alone. The usual
/// limit leaves room for the photo in a plan.
std::string readSmallFile(const std::filesystem::path& path, int maxMegabytes = 256);

/// Adds a file that was read in another way to smallFilesRead().
void noteFileRead(const std::filesystem::path& path);

/// The presets, plans, templates, labels and lens files that have been read, also those that only another one names.
std::set<std::filesystem::path> smallFilesRead();

/// Calls `read`, and begins its messages with the file's name.
template <typename Read>
auto namingFile(const std::filesystem::path& path, const Read& read)
{
    try {
        return read();
    } catch (const FileError& error) {
        throw FileError(path.string() + ": " + error.what());
    } catch (const ParamError& error) {
        throw ParamError(path.string() + ": " + error.what());
    }
}

/// Builds a JSON object whose keys are spaced as released, around values that are already text.
class JsonObjectText {
public:
    explicit JsonObjectText(std::string_view separator = ", ")
        : m_separator(separator)
    {
    }

    /// `key` needs no escaping, and `json` is a whole JSON value.
    void add(std::string_view key, std::string_view json)
    {
        m_members.append(m_members.empty() ? "" : m_separator).append("\"").append(key).append("\": ").append(json);
    }

    const std::string& members() const { return m_members; }
    std::string text() const { return "{" + m_members + "}"; }

private:
    std::string_view m_separator;
    std::string m_members;
};

std::string jsonString(std::string_view text);

} // namespace houghscope
