#include "app/io/command_text.h"

#include "app/io/address.h"

#include <QRegularExpression>
#include <QStringList>

namespace houghscope {
namespace {

QString shellWord(QString word)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_.,:/@+-]+\z)");
    return plain.match(word).hasMatch() ? word : "'" + word.replace("'", R"('\'')") + "'";
}

} // namespace

QString flagsText(const Changes& changes)
{
    QStringList flags;
    for (const Change& change : changes) {
        const QString flag = QString::fromStdString("--" + std::string(change.key));
        const QString value = QString::fromStdString(change.value);
        flags << (value.startsWith('-') ? shellWord(flag + '=' + value) : flag + ' ' + shellWord(value));
    }
    return flags.join(' ');
}

QStringList inputWords(const QString& input)
{
    return {input.startsWith('-') && input != "-" ? "./" + input : input};
}

QStringList inputWords(const CameraOptions& camera)
{
    QStringList words{"--camera", withoutPassword(camera.id)};
    if (camera.mode != CameraMode{})
        words << "--camera-mode" << formatCameraMode(camera.mode);
    if (camera.mirror)
        words << "--mirror";
    if (camera.locked)
        words << "--camera-lock";
    for (const auto& [key, value] : camera.controls)
        words << "--camera-control" << key + '=' + QString::number(value);
    return words;
}

QString detectCommand(QStringList input, const Params& params)
{
    for (QString& word : input)
        word = shellWord(word);
    return ("houghscope detect " + input.join(' ') + ' ' + flagsText(changesBetween({}, params))).trimmed();
}

QString formatCameraMode(const CameraMode& mode)
{
    QString text;
    if (mode.size != Size{})
        text += QString("%1x%2").arg(mode.size.width).arg(mode.size.height);
    if (mode.framesPerSecond > 0)
        text += "@" + QString::number(mode.framesPerSecond, 'g', 4);
    if (!mode.format.isEmpty())
        text += (text.isEmpty() ? "" : ":") + mode.format;
    return text;
}

CameraMode parseCameraMode(const QString& text)
{
    static const QRegularExpression syntax(
        R"(\A(?:([1-9]\d{0,4})x([1-9]\d{0,4}))?(?:@(\d{1,4}(?:\.\d+)?))?(?:(?:\A|:)([a-z][a-z0-9]*))?\z)");
    const QRegularExpressionMatch match = syntax.match(text.trimmed().toLower());
    if (!match.hasMatch())
        throw ParamError("camera-mode: '" + text.toStdString() + "' is not like 1280x720@30:mjpeg or a part of that");
    return {{match.captured(1).toInt(), match.captured(2).toInt()}, match.captured(3).toDouble(), match.captured(4)};
}

} // namespace houghscope
