#pragma once

#include "app/window/workspace.h"

#include <QMainWindow>

#include <memory>

class QSettings;

namespace houghscope {

struct WindowOptions;

/// Puts the window's parts together; they do the work.
class MainWindow : public QMainWindow {
public:
    /// Without settings, nothing is restored or remembered. Throws PresentError.
    MainWindow(const WindowOptions& options, QSettings* settings);
    ~MainWindow() override;

    const Workspace& workspace() const;

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    struct Parts;

    void openFirstSource(const WindowOptions& options);

    QSettings* m_settings;
    std::unique_ptr<Parts> m_parts;
};

} // namespace houghscope
