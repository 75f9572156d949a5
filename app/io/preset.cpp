#include "app/io/preset.h"

#include "app/io/files.h"
#include "app/io/json_text.h"
#include "core/formats/param_table.h"
#include "core/formats/text.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

namespace houghscope {
namespace {

constexpr int presetVersion = 1;
constexpr const char* builtInFolder = ":/presets";

QJsonObject parseObject(const QString& json)
{
    const QByteArray bytes = json.toUtf8();
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError)
        throw ParamError("line " + std::to_string(bytes.left(error.offset).count('\n') + 1) +
                         " is not valid JSON: " + error.errorString().toStdString());
    if (!document.isObject())
        throw ParamError(R"(a preset is one JSON object, such as {"version": 1, "blur": 3})");
    return document.object();
}

/// Qt would keep one of the two in silence.
void refuseRepeatedKeys(const QString& json)
{
    static const QRegularExpression key(R"re([{,]\s*"([a-z-]+)"\s*:)re");
    QSet<QString> seen;
    for (const QRegularExpressionMatch& match : key.globalMatch(json)) {
        if (seen.contains(match.captured(1)))
            throw ParamError(match.captured(1).toStdString() + " is given twice; remove one");
        seen.insert(match.captured(1));
    }
}

std::string flagText(const std::string& key, const QJsonValue& value)
{
    if (value.isDouble())
        return formatNumber(value.toDouble());
    if (value.isBool())
        return value.toBool() ? "on" : "off";
    if (!value.isString())
        throw ParamError(key + ": give a number, or the flag's value in quotes");
    return value.toString().toStdString();
}

void checkVersion(const QJsonValue& value)
{
    const double version = value.toVariant().toDouble();
    if (version > presetVersion)
        throw ParamError("version " + formatNumber(version) + " is newer than this release reads (" +
                         std::to_string(presetVersion) + "); update Houghscope");
    if (version != presetVersion)
        throw ParamError(R"(version is missing or wrong; a preset has "version": 1)");
}

} // namespace

Params parsePreset(const QString& json)
{
    QJsonObject object = parseObject(json);
    checkVersion(object.take("version"));
    Params params;
    for (auto member = object.constBegin(); member != object.constEnd(); ++member) {
        const std::string key = member.key().toStdString();
        const ParamSpec& spec = paramSpec(key);
        spec.set(params, flagText(key, member.value()));
    }
    refuseRepeatedKeys(json);
    validate(params);
    return params;
}

QByteArray formatPreset(const Params& params)
{
    JsonObjectText object(",\n  ");
    object.add("version", std::to_string(presetVersion));
    for (const ParamSpec& spec : paramTable()) {
        const std::string value = spec.get(params);
        const bool isNumber = (spec.kind == ParamKind::Integer || spec.kind == ParamKind::Real) && value != autoText;
        object.add(spec.key, isNumber ? value : jsonString(value));
    }
    return QByteArray::fromStdString("{\n  " + object.members() + "\n}\n");
}

QStringList builtInPresets()
{
    return QDir(builtInFolder).entryList(QDir::Files, QDir::Name).replaceInStrings(".json", "");
}

Params loadPreset(const QString& pathOrName)
{
    if (!QFileInfo(pathOrName).isFile()) {
        QFile builtIn(QDir(builtInFolder).filePath(pathOrName + ".json"));
        if (builtInPresets().contains(pathOrName) && builtIn.open(QIODevice::ReadOnly))
            return parsePreset(QString::fromUtf8(builtIn.readAll()));
        throw InputError(pathOrName.toStdString(), "there is no such preset file; those built in are " +
                                                       builtInPresets().join(", ").toStdString());
    }
    try {
        return parsePreset(readTextFile(pathOrName, 1));
    } catch (const ParamError& error) {
        throw ParamError(pathOrName.toStdString() + ": " + error.what());
    }
}

void savePreset(const QString& path, const Params& params)
{
    saveFile(path, formatPreset(params));
}

} // namespace houghscope
