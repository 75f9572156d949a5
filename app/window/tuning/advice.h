#pragma once

#include "app/window/workspace.h"
#include "core/param_table.h"

#include <QObject>
#include <QTimer>

#include <string>

class QStatusBar;
class QToolButton;

namespace houghscope {

/// A button in the status bar for what the result leaves out: the rest of a list that was cut, or ovals while only
/// circles are sought.
class Advice : public QObject {
public:
    Advice(const Workspace& workspace, QStatusBar& bar);

private:
    void display();
    void countOvals();

    Workspace m_workspace;
    QToolButton* m_button;
    Changes m_remedy;
    QTimer m_rest;
    std::pair<std::string, std::int64_t> m_counted; ///< The source and the frame of `m_ovals`.
    int m_ovals = 0;
};

/// The parameter whose limit a warning is of; null if it is of something else.
const ParamSpec* limitNamedBy(const std::string& warning);

} // namespace houghscope
