#include "app/cli/output_paths.h"

#include "app/cli/console.h"
#include "app/io/address.h"
#include "app/io/files.h"
#include "core/text.h"

#include <QFileInfo>

namespace houghscope {
namespace {

QString nameOf(const QString& input)
{
    if (input == "-")
        return "stdin";
    const QString name = QFileInfo(isAddress(input) ? input.section('?', 0, 0) : input).completeBaseName();
    return name.isEmpty() && isAddress(input) ? "camera" : name;
}

} // namespace

QString expandPattern(const QString& pattern, const QString& input, std::int64_t frame)
{
    // The name goes in last, so that braces in it stay as they are.
    return QString(pattern)
        .replace("{frame}", QString::number(frame).rightJustified(6, '0'))
        .replace("{name}", nameOf(input));
}

void reportPartial(const QString& path, const QString& saved, OutputKind kind)
{
    rememberOutput(saved, kind);
    const QString where =
        saved == path ? path + " is incomplete" : path + " is left as it was, and the incomplete output is in " + saved;
    complain("stopped early; " + where.toStdString());
}

OutputPaths::OutputPaths(const QStringList& inputs, bool overwrite)
    : m_overwrite(overwrite)
{
    for (const QString& input : inputs)
        m_inputs.insert(fileIdentity(input == "-" ? "/dev/stdin" : input));
    for (const std::filesystem::path& file : smallFilesRead())
        m_inputs.insert(fileIdentity(QString::fromStdString(file.string())));
}

std::string OutputPaths::objection(const QString& path, OutputKind kind) const
{
    const QString identity = fileIdentity(path);
    if (m_inputs.contains(identity))
        return "this output would overwrite an input; choose another name";
    if (m_claimed.contains(identity))
        return "this output would overwrite another of the same run; give the inputs or outputs different names";
    if (!m_overwrite && holdsSomethingElse(path, kind))
        return "this file is not an earlier output of that kind, or has been changed since; choose another name, or "
               "add --overwrite to replace it";
    return {};
}

void OutputPaths::require(const QString& path, OutputKind kind) const
{
    if (const std::string why = objection(path, kind); !why.empty())
        throw ParamError(path.toStdString() + ": " + why);
}

void OutputPaths::check(const QString& path, OutputKind kind) const
{
    if (const std::string why = objection(path, kind); !why.empty())
        throw OutputError(path.toStdString(), why);
}

void OutputPaths::claim(const QString& path, OutputKind kind)
{
    check(path, kind);
    m_claimed.insert(fileIdentity(path));
}

} // namespace houghscope
