#pragma once

#include "app/window/workspace.h"
#include "core/tuning.h"

#include <QTimer>

#include <memory>
#include <thread>

class QAction;

namespace houghscope {

class TuningPanel;

/// Runs one long search at a time, with its progress and the action that cancels it. A search has a thread and a
/// pipeline of its own, so that the picture stays live.
class Searches : public QObject {
public:
    using Work = std::function<void(Pipeline&, const KeepGoing&)>;

    Searches(const Workspace& workspace, TuningPanel& panel);
    ~Searches() override;

    /// Cancels the one before. `done` is called on the GUI thread, unless this one fails or is cancelled.
    void start(const QString& name, Work work, std::function<void()> done);

private:
    struct State;

    void cancel();

    Workspace m_workspace;
    TuningPanel& m_panel;
    QAction* m_cancel;
    QTimer m_ticker;
    std::shared_ptr<State> m_running;
    std::jthread m_thread;
};

} // namespace houghscope
