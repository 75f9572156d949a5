#include "app/io/warning_tally.h"

#include <QFileInfo>

namespace houghscope {

std::vector<std::string> WarningTally::add(const Result& result)
{
    std::vector<std::string> news;
    for (const std::string& warning : result.warnings) {
        std::string kind = warning;
        std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
        if (m_kinds.try_emplace(kind, Entry{warning, result.frame.source}).first->second.frames++ == 0)
            news.push_back(warning);
    }
    return news;
}

QString WarningTally::text() const
{
    QStringList sentences;
    for (const auto& [kind, entry] : m_kinds) {
        const QString file = QFileInfo(QString::fromStdString(entry.source)).fileName();
        const QString place = entry.frames == 1 ? file : QString::number(entry.frames) + " frames, first in " + file;
        sentences << "In " + place + ": " + QString::fromStdString(entry.first) + ".";
    }
    return sentences.join(' ');
}

} // namespace houghscope
