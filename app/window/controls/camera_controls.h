#pragma once

#include "app/io/source.h"
#include "app/window/workspace.h"

#include <QThreadPool>

class QAction;
class QMenu;

namespace houghscope {

class CameraSettingsControls;

/// "Use camera", the menu of cameras with their sizes and rates, network cameras, and the mirror.
class CameraControls : public QObject {
public:
    CameraControls(const Workspace& workspace, const CameraSettingsControls& settings);

    void open(const CameraOptions& options);
    /// The camera last asked for, with its controls as they are now.
    CameraOptions options() const;

private:
    /// The camera that is open keeps its controls.
    void open(const QString& id, const CameraMode& mode = {});
    /// What is marked on the picture is mirrored with it.
    void switchMirror();
    void askForAddress();
    /// Asking the drivers can take a while, so it is done on another thread.
    void withCameras(std::function<void(const std::vector<CameraInfo>&)> use);
    void openLastOrFirst(const std::vector<CameraInfo>& cameras);
    void fillMenu(const std::vector<CameraInfo>& cameras);
    void addChoice(QMenu& menu, const QString& text, const QString& id, const CameraMode& mode);

    Workspace m_workspace;
    const CameraSettingsControls& m_settings;
    QMenu* m_menu;
    QAction* m_mirror;
    QAction* m_network;
    CameraOptions m_options;
    QString m_address; ///< The last one, for this run only, since it may hold a password.
    QThreadPool m_lister;
};

} // namespace houghscope
