#pragma once

#include "app/window/controls/lookup.h"
#include "app/window/workspace.h"

#include <QElapsedTimer>

class QLabel;
class QMenu;
class QStatusBar;
class QToolButton;

namespace houghscope {

/// Fills the status bar: counts, the values under the cursor, speed, and the device, which can be switched there.
class StatusControls : public QObject {
public:
    /// `readout` is the large copy of the counts that full screen shows.
    StatusControls(const Workspace& workspace, QStatusBar& bar, QLabel& readout);

private:
    struct StageValues {
        std::optional<StageView> view;
        Plane<float> plane;
    };

    void connectFailures();
    void watchWorker(QStatusBar& bar);
    void showCounts();
    void showSpeed();
    void forgetRate();
    void showReadout();
    void showCursor();
    void showDevice();
    QString valuesAt(const Pane& pane, Point point) const;

    Workspace m_workspace;
    QLabel& m_readout;
    QLabel* m_counts;
    QLabel* m_warning;
    QLabel* m_cursor;
    QLabel* m_speed;
    QLabel* m_present;
    QToolButton* m_device;
    QMenu* m_devices;

    Lookup<StageValues> m_values;
    std::optional<StageView> m_valuesAskedFor;
    QElapsedTimer m_sinceRate;
    std::int64_t m_shownAtRate = 0;
    double m_rate = 0;
};

} // namespace houghscope
