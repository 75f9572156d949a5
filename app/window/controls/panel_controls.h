#pragma once

#include "app/window/controls/lookup.h"
#include "app/window/workspace.h"
#include "ui/action.h"

class QDockWidget;
class QMainWindow;

namespace houghscope {

class MeasurePanel;
class ParamPanel;

/// For a tall panel, which would otherwise make the window grow when it opens beside another.
QWidget* scrolling(QWidget* panel);

/// Docks the side panels, and keeps those that only report up to date.
class PanelControls : public QObject {
public:
    PanelControls(const Workspace& workspace, QMainWindow& window);

    ParamPanel& params() { return *m_params; }
    MeasurePanel& measure() { return *m_measure; }

    /// Adds a hidden panel on the left, and an action of this name that shows it in place of any other on its side.
    QDockWidget* addPanel(const Action& name, const QString& title, const QKeySequence& shortcut, QWidget* panel);

private:
    void addDetections();
    void addTiming();
    void askForDistributions();

    Workspace m_workspace;
    QMainWindow& m_window;
    ParamPanel* m_params;
    MeasurePanel* m_measure;
    Lookup<Distributions> m_distributions;

    bool m_holdsThreshold = false;
};

} // namespace houghscope
