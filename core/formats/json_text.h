#pragma once

#include <string>
#include <string_view>

namespace houghscope {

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
