#include "app/window/measuring/point_picker.h"

#include "app/window/session/session.h"
#include "core/detections.h"
#include "core/geometry.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QPainterPath>

namespace houghscope {
namespace {

/// In click reaches: a snap is meant to spare the aim.
constexpr double snapTolerance = 1.6;

} // namespace

PointPicker::PointPicker(const Workspace& workspace, ToolControls& tools)
    : m_workspace(workspace)
    , m_tools(tools)
{
    connect(&workspace.input, &CanvasInput::cursorMoved, this, &PointPicker::showTarget);
    connect(&workspace.session, &Session::sourceChanged, this, [this] { m_points.clear(); });
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
}

void PointPicker::addTool(const ToolControls::Tool& tool, std::size_t count, const Picked& picked)
{
    const auto click = [this, count, picked](const CanvasPoint& at) {
        if (!at.pane.showsFrame())
            return;
        const Point point = snapped(at.point, at.tolerance());
        // A double click is one.
        if (m_points.empty() || distance(point, m_points.back()) > at.tolerance() / 2)
            m_points.push_back(point);
        m_workspace.canvas.updateLayers();
        if (m_points.size() == count)
            picked(std::exchange(m_points, {}));
    };
    m_tools.addPicker(tool, click, Qt::CrossCursor);
    m_ownTools << tool.action.id;
    connect(findAction(m_workspace.window, tool.action), &QAction::toggled, this, [this] {
        m_points.clear();
        m_target.reset();
    });
}

Point PointPicker::snapped(Point point, double tolerance) const
{
    const auto& analysis = m_workspace.session.analysis();
    const std::optional<Point> target = analysis ? snap(point, snapTolerance * tolerance, *analysis) : std::nullopt;
    return target ? Point{std::round(1000 * target->x) / 1000, std::round(1000 * target->y) / 1000} : toTenths(point);
}

void PointPicker::showTarget()
{
    if (!m_ownTools.contains(m_tools.inHand()))
        return;
    const auto at = m_workspace.input.cursor();
    m_target = at && at->pane.showsFrame()
                   ? snap(at->point, snapTolerance * at->tolerance(), *m_workspace.session.analysis())
                   : std::nullopt;
    m_workspace.canvas.updateLayers();
}

void PointPicker::paint(QPainter& painter, const Pane& pane) const
{
    if (!pane.showsFrame())
        return;
    const QTransform toWidget = pane.toWidget();
    QPainterPath path;
    QPolygonF trail;
    for (const Point point : m_points) {
        trail << toWidget.map(toQt(point));
        path.addEllipse(trail.back(), 3, 3);
    }
    if (const auto at = m_workspace.input.cursor(); at && at->pane.showsFrame() && !trail.isEmpty())
        trail << toWidget.map(toQt(m_target.value_or(at->point)));
    path.addPolygon(trail);
    if (m_target)
        path.addRect(QRectF(-6, -6, 12, 12).translated(toWidget.map(toQt(*m_target))));
    strokeWithRim(painter, path, theme::evidence, 1.4);
}

} // namespace houghscope
