#include "app/io/own_outputs.h"

#include "app/io/files.h"
#include "app/io/preset.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace houghscope {
namespace {

constexpr qint64 sampledBytes = 8192;

bool matches(const QByteArray& bytes, const char* pattern)
{
    return QString::fromLatin1(bytes).contains(
        QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption));
}

/// Also after jq or a spreadsheet has saved them again.
bool isResults(QFile& file)
{
    return matches(file.read(sampledBytes), R"(\A\W*source\W.*?\bframe\W+(\d+\W+)?time_s\W)");
}

bool isPreset(const QString& path)
{
    try {
        loadPreset(path);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Pictures carry no signature, nor do the first release's videos, so they are known by their encoders' habits.
bool isPicture(QFile& file)
{
    // Eight bits, a square resolution in metres, no other chunk, and data in libpng's blocks of 8 KB.
    constexpr const char* png = R"(\A\x89PNG.{20}\x08[\x00\x02\x06]\x00{3}.{8}pHYs(.{4})\1\x01.{4})"
                                R"(\x00\x00(\x20\x00|[\x00-\x1f].)IDAT)";
    constexpr const char* pgm = R"(\AP5\n\d+ \d+\n255\n)";
    constexpr const char* x264 = R"(x264 - core .* subme=2 .* bframes=0 .* crf=18\.0 )";
    const QByteArray head = file.read(sampledBytes);
    file.seek(std::max<qint64>(file.size() - sampledBytes, 0));
    return matches(head, png) || matches(head, pgm) || matches(head, x264) ||
           (head + file.read(sampledBytes)).contains(outputSignature);
}

} // namespace

bool holdsSomethingElse(const QString& path, OutputKind kind)
{
    if (!replacesContents(path))
        return false;
    try {
        if (kind == OutputKind::Preset)
            return !isPreset(path);
        const auto file = openLocalFile(path);
        if (kind == OutputKind::Report)
            return !matches(file->read(sampledBytes), R"(<meta name="?generator"? content="Houghscope report )");
        return !(kind == OutputKind::Results ? isResults(*file) : isPicture(*file));
    } catch (const InputError&) {
        return true;
    }
}

QString partialPath(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix();
    const QString ending = suffix.isEmpty() ? "" : '.' + suffix;
    const QString stem = path.chopped(ending.size()) + ".partial";
    QString name = stem + ending;
    for (int number = 2; QFileInfo::exists(fileIdentity(name)); ++number)
        name = stem + QString::number(number) + ending;
    return name;
}

} // namespace houghscope
