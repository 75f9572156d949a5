#pragma once

#include "app/window/workspace.h"
#include "core/params.h"

#include <QObject>

class QAction;
class QPainter;

namespace houghscope {

struct Pane;
class MeasurePanel;
class ToolControls;

/// The tools that draw regions and set the scale.
class MeasureControls : public QObject {
public:
    MeasureControls(const Workspace& workspace, ToolControls& tools, MeasurePanel& panel);

private:
    void addRegionTools(ToolControls& tools);
    void addScaleTools(ToolControls& tools);
    void addRegion(Region::Shape shape, std::vector<Point> points);
    void askForLength(const QString& what, double pixels, Point at);
    void paintReferences(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    MeasurePanel& m_panel;
    QAction* m_exclude = nullptr;
};

} // namespace houghscope
