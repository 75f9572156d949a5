#pragma once

#include "app/window/workspace.h"
#include "core/frame.h"
#include "ui/canvas/placeholder.h"

#include <QObject>
#include <QTimer>

namespace houghscope {

/// Until the detector has drawn anything, shows the source as it is, and that compiling goes on.
class FirstPicture : public QObject {
public:
    explicit FirstPicture(const Workspace& workspace);

private:
    void advance();
    void showNewestFrame();
    void showProgress(const QString& kernels);

    Workspace m_workspace;
    Placeholder m_shown;
    Frame m_frame;
    QTimer m_refresh;
};

} // namespace houghscope
