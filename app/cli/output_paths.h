#pragma once

#include <QSet>
#include <QStringList>

namespace houghscope {

/// Fills in {name}, the input's name without its extension, and {frame}.
QString expandPattern(const QString& pattern, const QString& input, std::int64_t frame);

/// Keeps outputs from overwriting an input or each other.
class OutputPaths {
public:
    explicit OutputPaths(const QStringList& inputs);

    /// Why this path may not be written, or empty.
    std::string objection(const QString& path) const;
    /// Throws OutputError with the objection, if there is one; the path is then taken.
    void claim(const QString& path);
    /// Throws likewise, but remembers nothing: for the endless files of an input's later frames.
    void check(const QString& path) const;

private:
    QSet<QString> m_inputs;
    QSet<QString> m_claimed;
};

} // namespace houghscope
