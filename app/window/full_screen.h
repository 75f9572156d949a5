#pragma once

#include "app/window/workspace.h"

#include <QList>
#include <QObject>
#include <QPointer>
#include <QWidget>

class QAction;

namespace houghscope {

/// Leaves only the picture, a large readout and what `staysInFullScreen`, and puts everything back afterwards.
class FullScreen : public QObject {
public:
    FullScreen(const Workspace& workspace, QWidget& readout);

    void leave();
    /// Shows or hides a part of the window; in full screen, only once that ends.
    void setShown(QWidget& widget, bool shown);

private:
    void enter();

    Workspace m_workspace;
    QWidget& m_readout;
    QAction* m_action;
    QList<QPointer<QWidget>> m_hidden; ///< Some are Qt's own, which it may delete meanwhile.
};

} // namespace houghscope
