#pragma once

#include "app/window/whole_run/run_results.h"
#include "app/window/whole_run/run_verdicts.h"
#include "app/window/workspace.h"
#include "ui/action.h"

#include <QTimer>

#include <thread>

class QAction;

namespace houghscope {

class FullScreen;
class RunPanel;

/// Runs the whole video or folder in the background, plots it, and exports all of it.
class RunControls : public QObject {
public:
    RunControls(const Workspace& workspace, RunPanel& panel, FullScreen& fullScreen, DeviceOptions device);

private:
    void addActions();
    QAction& action(const Action& name) const;
    void exportAll(const QString& path, bool asVerdicts);
    QString nameOfFrame(std::int64_t index) const;

    void start(const QString& reportPath = {});
    void plotMotion();
    void savePlot(const QString& path);
    void collect();
    /// A file that is saved may still be cut short or uncalibrated.
    void reportOutcome(const QString& path, const QString& error) const;
    void finish(const QString& error);
    void cancel();
    void close();
    bool isOutdated() const;

    void followSelection();
    void jumpTo(std::int64_t index);
    void showFrame();
    void showPlot();
    void showState();

    Workspace m_workspace;
    RunPanel& m_panel;
    FullScreen& m_fullScreen;
    DeviceOptions m_device;

    RunResults m_results;
    RunVerdicts m_verdicts;
    Corrections m_inspectedWith;
    bool m_isComplete = false;
    std::function<void()> m_whenComplete;
    std::optional<std::int64_t> m_jumpingTo;
    std::optional<std::pair<std::int64_t, Detection>> m_followedBefore;
    bool m_seeksMover = false;
    QTimer m_ticker;
    std::shared_ptr<WholeRun> m_running;
    std::jthread m_thread;
};

} // namespace houghscope
