#include "app/io/preset.h"

#include "app/io/errors.h"
#include "app/io/files.h"
#include "core/preset.h"
#include "core/text.h"

namespace houghscope {

QStringList builtInPresets()
{
    QStringList names;
    for (const std::string& name : presetNames())
        names.append(QString::fromStdString(name));
    return names;
}

Params loadPreset(const QString& pathOrName)
{
    try {
        return loadPreset(std::filesystem::path(pathOrName.toStdString()));
    } catch (const FileError& error) {
        throw InputError(error);
    }
}

void savePreset(const QString& path, const Params& params)
{
    saveFile(path, formatPreset(params));
}

} // namespace houghscope
