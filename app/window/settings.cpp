#include "app/window/settings.h"

#include "app/io/work_file.h"
#include "core/error.h"
#include "core/preset.h"

#include <QAction>
#include <QDir>
#include <QMainWindow>
#include <QRegularExpression>
#include <QSettings>
#include <QToolButton>

namespace houghscope {
namespace {

constexpr int version = 1;
constexpr const char* unknownSource = "an earlier picture";

bool isReadable(const QSettings& settings)
{
    return settings.value("version", version).toInt() <= version;
}

QList<QAction*> options(const QMainWindow& window)
{
    static const QRegularExpression names(
        "^(numbers|sizes|supported|trails|steady|loop|mirror|stage-.*|one-view|side-by-side|all-stages)$");
    return window.findChildren<QAction*>(names);
}

QList<QToolButton*> folds(const QMainWindow& window)
{
    static const QRegularExpression names("^(open|more)-");
    return window.findChildren<QToolButton*>(names);
}

QString keyOf(const QObject& toggle)
{
    return "toggles/" + toggle.objectName();
}

/// Its file may have been replaced since, and release 0.1.0 recorded only the size of what a scale was marked on.
std::string rememberedSource(const QSettings& settings, const ScaleParams& scale)
{
    const QString source = settings.value("scale/marked-on").toString();
    const bool isKnown = settings.contains("scale/marked-on")
                             ? fingerprintOf(source) == settings.value("scale/fingerprint").toString().toStdString()
                             : !scale.pictureSize;
    return isKnown ? source.toStdString() : unknownSource;
}

} // namespace

QString recoveryFolder(const QSettings& settings)
{
    return QFileInfo(settings.fileName()).dir().filePath("unsaved");
}

Remembered loadRemembered(const QSettings& settings)
{
    if (!isReadable(settings) || !settings.contains("preset"))
        return {};
    const QStringList recentFiles = settings.value("recent").toStringList();
    try {
        Params params = parsePreset(settings.value("preset").toString().toStdString());
        params.scale.markedOn = rememberedSource(settings, params.scale);
        return {params, recentFiles};
    } catch (const Error& error) {
        qWarning("%s: the parameters last used are ignored: %s", qUtf8Printable(settings.fileName()), error.what());
        return {{}, recentFiles};
    }
}

void restoreLayout(const QSettings& settings, QMainWindow& window)
{
    if (!isReadable(settings))
        return;
    window.restoreGeometry(settings.value("geometry").toByteArray());
    window.restoreState(settings.value("panels").toByteArray());
    for (QAction* action : options(window)) {
        const bool wanted = settings.value(keyOf(*action), action->isChecked()).toBool();
        if (wanted != action->isChecked() && (wanted || !action->actionGroup()))
            action->trigger();
    }
    for (QToolButton* fold : folds(window))
        fold->setChecked(settings.value(keyOf(*fold), fold->isChecked()).toBool());
}

void saveSettings(QSettings& settings, const Remembered& remembered, const QMainWindow& window)
{
    if (!isReadable(settings))
        return;
    settings.setValue("version", version);
    settings.setValue("preset", QString::fromStdString(formatPreset(remembered.params)));
    // A pasted picture's name is used again, and a network camera's is not to be saved.
    QString markedOn = QString::fromStdString(remembered.params.scale.markedOn);
    if (!markedOn.isEmpty() && !QFileInfo::exists(markedOn))
        markedOn = unknownSource;
    settings.setValue("scale/marked-on", markedOn);
    settings.setValue("scale/fingerprint", QString::fromStdString(fingerprintOf(markedOn)));
    settings.setValue("recent", remembered.recentFiles);
    settings.setValue("geometry", window.saveGeometry());
    settings.setValue("panels", window.saveState());
    for (const QAction* action : options(window))
        settings.setValue(keyOf(*action), action->isChecked());
    for (const QToolButton* fold : folds(window))
        settings.setValue(keyOf(*fold), fold->isChecked());
}

} // namespace houghscope
