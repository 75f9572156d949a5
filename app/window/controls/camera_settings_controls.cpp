#include "app/window/controls/camera_settings_controls.h"

#include "app/window/controls/camera_panel.h"
#include "app/window/controls/panel_controls.h"
#include "app/window/session/session.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QTimer>

namespace houghscope {

using namespace std::chrono_literals;

CameraSettingsControls::CameraSettingsControls(const Workspace& workspace, PanelControls& panels)
    : m_workspace(workspace)
    , m_lock(makeAction(&workspace.window, Action::CameraLock, "Loc&k exposure, focus and white balance",
                        Qt::CTRL | Qt::SHIFT | Qt::Key_L,
                        "Hold exposure, focus and white balance, so that sizes and edges stay put"))
    , m_panel(new CameraPanel(*m_lock, [this](const QString& key, int value) { set(key, value); }))
{
    m_thread.setMaxThreadCount(1);
    m_lock->setCheckable(true);
    m_lock->setIconText("Lock");
    connect(m_lock, &QAction::triggered, this,
            [this](bool locked) { apply([locked](CameraSettings& settings) { settings.setLocked(locked); }); });
    panels.addPanel(Action::CameraSettings, "Camera controls", Qt::CTRL | Qt::SHIFT | Qt::Key_K, m_panel);

    connect(&workspace.session, &Session::sourceChanged, this, [this] {
        display({});
        apply();
    });
    connect(&workspace.session, &Session::sourceRecovered, this, [this] { apply(); });
    // The automatics move their values, and other programs may.
    auto* watch = new QTimer(this);
    watch->callOnTimeout(this, [this] {
        if (m_panel->isVisible() && m_pending == 0)
            apply();
    });
    watch->start(1s);
    display({});
}

std::map<QString, int> CameraSettingsControls::changes() const
{
    std::map<QString, int> values;
    for (const CameraControl& control : m_state.controls) {
        if (control.isChanged && control.isActive)
            values[control.key] = control.value;
    }
    return values;
}

void CameraSettingsControls::set(const QString& key, int value)
{
    // The camera may be opened afresh before it has answered.
    if (const auto known = std::ranges::find(m_state.controls, key, &CameraControl::key);
        known != m_state.controls.end()) {
        known->value = value;
        known->isChanged = true;
    }
    apply([key, value](CameraSettings& settings) { settings.set(key, value); });
}

void CameraSettingsControls::apply(const std::function<void(CameraSettings&)>& change)
{
    const std::shared_ptr<CameraSettings> settings = m_workspace.session.source().settings;
    if (!settings)
        return;
    ++m_pending;
    m_thread.start([this, settings, change] {
        QString error;
        try {
            if (change)
                change(*settings);
        } catch (const Error& failure) {
            error = failure.what();
        }
        m_workspace.session.onGuiThread([this, settings, error, state = settings->state()] {
            if (!error.isEmpty())
                m_workspace.notice.warn(error, Notice::Topic::Edit);
            if (--m_pending == 0 && settings == m_workspace.session.source().settings)
                display(state);
        });
    });
}

void CameraSettingsControls::display(const CameraState& state)
{
    m_state = state;
    m_lock->setEnabled(state.isLocked.has_value());
    m_lock->setChecked(state.isLocked.value_or(false));
    m_panel->display(state.controls, m_workspace.session.source().settings != nullptr);
}

} // namespace houghscope
