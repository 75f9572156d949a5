#pragma once

#include "app/window/workspace.h"
#include "core/kind.h"

#include <QObject>

#include <array>

class QAction;

namespace houghscope {

class ParamPanel;

/// Joins the parameter panel, the switch of shapes, presets and undo to the document, and that to the session.
class ParamControls : public QObject {
public:
    ParamControls(const Workspace& workspace, ParamPanel& panel);

private:
    void makeSwitches();
    void makeHistoryActions();
    void makePresetActions();
    void applyPreset(const QString& pathOrName, bool keepsMeasures);
    void display();

    Workspace m_workspace;
    ParamPanel& m_panel;
    std::array<QAction*, kindCount> m_find{};
    QAction* m_track = nullptr;
};

} // namespace houghscope
