#include "app/cli/output_paths.h"

#include "app/io/files.h"

#include <QFileInfo>

namespace houghscope {

QString expandPattern(const QString& pattern, const QString& input, std::int64_t frame)
{
    // The name goes in last, so that braces in it stay as they are.
    return QString(pattern)
        .replace("{frame}", QString::number(frame).rightJustified(6, '0'))
        .replace("{name}", QFileInfo(input).completeBaseName());
}

OutputPaths::OutputPaths(const QStringList& inputs)
{
    for (const QString& input : inputs)
        m_inputs.insert(fileIdentity(input));
}

std::string OutputPaths::objection(const QString& path) const
{
    const QString identity = fileIdentity(path);
    if (m_inputs.contains(identity))
        return "this output would overwrite an input; choose another name";
    if (m_claimed.contains(identity))
        return "this output would overwrite another of the same run; give the inputs or outputs different names";
    return {};
}

void OutputPaths::check(const QString& path) const
{
    if (const std::string why = objection(path); !why.empty())
        throw OutputError(path.toStdString(), why);
}

void OutputPaths::claim(const QString& path)
{
    check(path);
    m_claimed.insert(fileIdentity(path));
}

} // namespace houghscope
