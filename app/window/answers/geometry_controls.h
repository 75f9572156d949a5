#pragma once

#include "app/window/workspace.h"
#include "core/analyzer.h"

#include <QObject>

#include <functional>
#include <vector>

namespace houghscope {

class Pipeline;
class ToolControls;

/// What the lines make, the commands that level or straighten the picture by that, and the axes.
class GeometryControls : public QObject {
public:
    GeometryControls(const Workspace& workspace, ToolControls& tools);

private:
    /// Marks whose real positions are in pixels. It throws an Error if there are none to be had.
    using Marker = std::function<std::vector<PlaneMark>(Pipeline&, const Result&)>;

    /// Makes them the plane, and shows that.
    void rectify(const QString& description, const Marker& marker);

    Workspace m_workspace;
    bool m_showsRectifiedNext = false;
};

} // namespace houghscope
