#pragma once

#include "app/io/camera_settings.h"
#include "app/window/workspace.h"

#include <QThreadPool>

#include <functional>

class QAction;

namespace houghscope {

class CameraPanel;
class PanelControls;

/// The open camera's own controls, and the lock.
class CameraSettingsControls : public QObject {
public:
    CameraSettingsControls(const Workspace& workspace, PanelControls& panels);

    /// What the user has set, by key, so that it can outlast a change of mode.
    std::map<QString, int> changes() const;

private:
    void set(const QString& key, int value);
    /// A driver may take its time, so `change` is made on another thread. The panel then shows what came of it.
    void apply(const std::function<void(CameraSettings&)>& change = {});
    void display(const CameraState& state);

    Workspace m_workspace;
    QAction* m_lock;
    CameraPanel* m_panel;
    CameraState m_state;
    int m_pending = 0;
    QThreadPool m_thread;
};

} // namespace houghscope
