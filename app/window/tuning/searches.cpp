#include "app/window/tuning/searches.h"

#include "app/window/session/session.h"
#include "core/error.h"
#include "ui/panels/notice.h"
#include "ui/panels/tuning_panel.h"
#include "ui/widgets.h"

#include <QAction>

#include <atomic>

namespace houghscope {

struct Searches::State {
    QString name;
    std::atomic<double> done = 0;
    std::atomic<bool> isCancelled = false;
};

Searches::Searches(const Workspace& workspace, TuningPanel& panel)
    : m_workspace(workspace)
    , m_panel(panel)
    , m_cancel(makeAction(&workspace.window, Action::CancelSearch, "Ca&ncel the search", Qt::CTRL | Qt::Key_Period))
{
    m_cancel->setEnabled(false);
    connect(m_cancel, &QAction::triggered, this, [this] {
        cancel();
        m_workspace.notice.tell("Cancelled. The parameters are as they were.");
    });
    m_ticker.setInterval(100);
    m_ticker.callOnTimeout([this] { m_panel.showProgress(m_running->name, m_running->done); });
}

Searches::~Searches()
{
    // Its thread is joined next.
    if (m_running)
        m_running->isCancelled = true;
}

void Searches::start(const QString& name, Work work, std::function<void()> done)
{
    cancel();
    const auto state = m_running = std::make_shared<State>();
    state->name = name;
    m_panel.showProgress(name, 0);
    m_cancel->setEnabled(true);
    m_ticker.start();

    const std::optional<Device> device = m_workspace.session.openedDevice();
    const auto search = [state, device, work = std::move(work)]() -> QString {
        try {
            if (!device)
                throw DeviceError("no OpenCL device is open");
            Pipeline pipeline(device->withOwnQueue());
            work(pipeline, [&state](double share) {
                state->done = share;
                return !state->isCancelled;
            });
            return {};
        } catch (const std::exception& error) {
            return Failure::of(error).message;
        }
    };
    const auto finish = [this, state, done = std::move(done)](const QString& error) {
        if (state->isCancelled)
            return;
        cancel();
        if (error.isEmpty())
            done();
        else
            m_workspace.notice.warn(error, Notice::Topic::Edit);
    };
    // The new thread waits for the last to finish its run, so that the GUI thread need not.
    m_thread =
        std::jthread([&session = m_workspace.session, state, search, finish, last = std::move(m_thread)]() mutable {
            last = {};
            if (!state->isCancelled)
                session.onGuiThread([finish, error = search()] { finish(error); });
        });
}

void Searches::cancel()
{
    if (const auto state = std::exchange(m_running, {}))
        state->isCancelled = true;
    m_ticker.stop();
    m_cancel->setEnabled(false);
    m_panel.hideProgress();
}

} // namespace houghscope
