#include "app/io/preset.h"

#include "app/io/errors.h"
#include "app/io/files.h"
#include "core/formats/preset.h"

#include <QDir>
#include <QFile>

namespace houghscope {
namespace {

constexpr const char* builtInFolder = ":/presets";

} // namespace

QStringList builtInPresets()
{
    return QDir(builtInFolder).entryList(QDir::Files, QDir::Name).replaceInStrings(".json", "");
}

Params loadPreset(const QString& pathOrName)
{
    if (!QFileInfo(pathOrName).isFile()) {
        QFile builtIn(QDir(builtInFolder).filePath(pathOrName + ".json"));
        if (builtInPresets().contains(pathOrName) && builtIn.open(QIODevice::ReadOnly))
            return parsePreset(builtIn.readAll().toStdString());
        throw InputError(pathOrName.toStdString(), "there is no such preset file; those built in are " +
                                                       builtInPresets().join(", ").toStdString());
    }
    try {
        return parsePreset(readTextFile(pathOrName, 1).toStdString(), QFileInfo(pathOrName).path().toStdString());
    } catch (const ParamError& error) {
        throw ParamError(pathOrName.toStdString() + ": " + error.what());
    }
}

void savePreset(const QString& path, const Params& params)
{
    saveFile(path, formatPreset(params));
}

} // namespace houghscope
