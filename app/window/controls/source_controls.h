#pragma once

#include "app/window/workspace.h"

#include <QObject>
#include <QStringList>

#include <functional>

class QMenu;
class QMimeData;

namespace houghscope {

class TransportBar;

/// Opens files by dialog, drop, paste and the recent list, and plays them.
class SourceControls : public QObject {
public:
    SourceControls(const Workspace& workspace, TransportBar& transport);

    void open(const QString& path);
    void openScene();
    /// Gets the files of saved work, by whichever way they are opened.
    void setWorkOpener(std::function<void(const QString&)> opener) { m_openWork = std::move(opener); }

    const QStringList& recentFiles() const { return m_recent; }
    void setRecentFiles(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeActions();
    void connectTransport();
    bool openData(const QMimeData& data);
    void showSource();
    void offerPixelSize();
    void showPosition();

    Workspace m_workspace;
    TransportBar& m_transport;
    QMenu* m_recentMenu;
    QStringList m_recent;
    std::function<void(const QString&)> m_openWork;
    int m_pastedCount = 0;
};

} // namespace houghscope
