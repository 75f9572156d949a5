#include "app/cli/input_hints.h"

#include "app/cli/console.h"

#include <QFileInfo>

namespace houghscope {

QStringList filesOf(const QString& input)
{
    if (isStandardInput(input) || !QFileInfo(input).isDir())
        return {input};
    if (const QString text = passedOverText(input); !text.isEmpty())
        complain(text.toStdString());
    return listFolder(input);
}

InputHints::InputHints(const DetectOptions& options)
    : m_options(options)
{
}

void InputHints::beginInput(const SourceInfo& info)
{
    const std::string name = info.name.toStdString();
    if (info.pixelSize && !m_options.params.scale.isSet() && std::exchange(m_offered, info.pixelSize) != info.pixelSize)
        complain(name + " records its scale; for real sizes, add --pixel-size " +
                 QString::number(info.pixelSize->size).toStdString() + " --unit " + info.pixelSize->unit.toStdString());
    if (info.settings && m_options.camera && m_options.camera->locked && !info.settings->state().isLocked.has_value())
        complain(name + " reports no automatic exposure, focus or white balance, so there is nothing to lock");
}

} // namespace houghscope
