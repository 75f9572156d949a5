#pragma once

#include "core/params.h"

#include <QStringList>

class QMainWindow;
class QSettings;

namespace houghscope {

/// What survives a restart, beside the layout.
struct Remembered {
    Params params;
    QStringList recentFiles;
};

/// Settings that are damaged, or from a newer release, give the defaults.
Remembered loadRemembered(const QSettings& settings);

/// The window's size, its panels, its folded sections and its view options.
void restoreLayout(const QSettings& settings, QMainWindow& window);

/// Where unsaved work is kept.
QString recoveryFolder(const QSettings& settings);

void saveSettings(QSettings& settings, const Remembered& remembered, const QMainWindow& window);

} // namespace houghscope
