#pragma once

#include "app/window/workspace.h"
#include "core/analyzer.h"

#include <QObject>

#include <vector>

namespace houghscope {

class ToolControls;

/// How many of each: the classes, and the regions and wells that are counted in.
class CountControls : public QObject {
public:
    CountControls(const Workspace& workspace, ToolControls& tools);

private:
    void askForExample(const Detection& detection);
    void askToMove();
    void askForNames();
    void askForWells(Point first, Point last);

    Workspace m_workspace;
    ToolControls& m_tools;
};

} // namespace houghscope
