#include "app/io/labels.h"

#include "app/io/errors.h"
#include "app/io/files.h"
#include "core/text.h"

#include <QDir>
#include <QFileInfo>

namespace houghscope {

QString labelPath(const QString& picturePath)
{
    const QFileInfo picture(picturePath);
    return picture.dir().filePath(picture.completeBaseName() + ".csv");
}

std::vector<LabelRow> loadLabels(const QString& path)
{
    try {
        return parseLabels(readSmallFile(path.toStdString(), 8));
    } catch (const ParamError& error) {
        throw InputError(path.toStdString(), error.what());
    }
}

void saveLabels(const QString& path, const Labels& labels)
{
    saveFile(path, formatLabels(labels));
}

} // namespace houghscope
