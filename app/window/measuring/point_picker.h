#pragma once

#include "app/window/controls/tool_controls.h"
#include "ui/action.h"

class QPainter;

namespace houghscope {

/// Makes tools that gather clicks, which snap to centres, crossings and ends, and shows what they have so far.
class PointPicker : public QObject {
public:
    using Picked = std::function<void(const std::vector<Point>&)>;

    PointPicker(const Workspace& workspace, ToolControls& tools);

    /// `picked` gets each `count` points.
    void addTool(const ToolControls::Tool& tool, std::size_t count, const Picked& picked);

    /// The point to a thousandth of a pixel if it snaps, and otherwise to a tenth.
    Point snapped(Point point, double tolerance) const;

private:
    void showTarget();
    void paint(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    ToolControls& m_tools;
    QList<Action::Id> m_ownTools;
    std::vector<Point> m_points;
    std::optional<Point> m_target; ///< What a click would snap to.
};

} // namespace houghscope
