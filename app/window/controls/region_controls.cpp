#include "app/window/controls/region_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "core/geometry.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/region_handles.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/widgets.h"

#include <QAction>
#include <QKeyEvent>
#include <QPainterPath>

namespace houghscope {
namespace {

bool drawsRegions(Action::Id tool)
{
    return tool == Action::Rectangle || tool == Action::Ellipse || tool == Action::Polygon;
}

Region shifted(Region region, Point offset)
{
    for (Point& point : region.points)
        point = point + offset;
    return region;
}

/// Of the nearest handle within reach.
std::optional<std::size_t> indexAt(const std::vector<Point>& handles, const CanvasPoint& at)
{
    const auto nearest = std::ranges::min_element(handles, {}, [&](Point one) { return distance(one, at.point); });
    if (nearest == handles.end() || distance(*nearest, at.point) > at.tolerance())
        return std::nullopt;
    return nearest - handles.begin();
}

} // namespace

RegionControls::RegionControls(const Workspace& workspace, ToolControls& tools)
    : m_workspace(workspace)
    , m_tools(tools)
{
    addTools();
    workspace.canvas.installEventFilter(this);
    workspace.input.addGrips([this](const CanvasPoint& at) { return gripAt(at); });
    connect(&workspace.input, &CanvasInput::held, &workspace.document, &Document::hold);
    connect(&workspace.input, &CanvasInput::cursorMoved, this, &RegionControls::showHandles);
    connect(&workspace.document, &Document::changed, this, &RegionControls::showHandles);
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) {
        if (!pane.showsFrame())
            return;
        for (const Region& region : m_handled)
            paintHandles(painter, pane, region);
    });
}

void RegionControls::addTools()
{
    const auto adding = [this](Region::Shape shape) {
        return [this, shape](const std::vector<Point>& points) { addRegion(shape, points); };
    };
    m_tools.addPen(
        {Action::Rectangle, "&Rectangular region", Qt::Key_R, "Drag a rectangle to search in, or to exclude"},
        Figure::Rectangle, adding(Region::Shape::Rectangle));
    m_tools.addPen({Action::Ellipse, "&Elliptical region", Qt::Key_I, "Drag an ellipse to search in, or to exclude"},
                   Figure::Ellipse, adding(Region::Shape::Ellipse));
    m_tools.addPen({Action::Polygon, "&Polygonal region", Qt::Key_G,
                    "Click a polygon's corners, and the last one twice. Later, drag a + for another corner, or press "
                    "Delete on one"},
                   Figure::Polygon, adding(Region::Shape::Polygon));

    m_exclude = makeAction(&m_workspace.window, Action::Exclude, "New regions e&xclude", Qt::SHIFT | Qt::Key_X,
                           "While this is on, the regions that you draw are left out of the search");
    m_exclude->setCheckable(true);
    connect(m_exclude, &QAction::triggered, this, [this](bool on) {
        if (on && !drawsRegions(m_tools.inHand()))
            findAction(m_workspace.window, Action::Rectangle)->setChecked(true);
    });
    connect(makeAction(&m_workspace.window, Action::ClearRegions, "&Clear regions"), &QAction::triggered, this,
            [this] { m_workspace.document.apply("Clear regions", [](Edits& edits) { edits.params.regions = {}; }); });
}

void RegionControls::addRegion(Region::Shape shape, std::vector<Point> points)
{
    for (Point& point : points)
        point = toTenths(point);
    m_workspace.document.apply("Region", [&](Edits& edits) {
        RegionParams& regions = edits.params.regions;
        (m_exclude->isChecked() ? regions.excluded : regions.included).push_back({shape, points});
    });
}

std::vector<std::pair<RegionControls::Slot, Region>> RegionControls::editable() const
{
    std::vector<std::pair<Slot, Region>> all;
    if (m_tools.inHand() != Action::Select && !drawsRegions(m_tools.inHand()))
        return all;
    for (const auto list : {&RegionParams::excluded, &RegionParams::included}) {
        std::size_t index = 0;
        for (const Region& region : m_workspace.document.params().regions.*list)
            all.emplace_back(Slot{list, index++}, region);
    }
    return all;
}

std::optional<CanvasInput::Grip> RegionControls::gripAt(const CanvasPoint& at) const
{
    const auto all = editable();
    for (const auto& [slot, region] : all) {
        if (const auto handle = indexAt(handlesOf(region), at))
            return grip(slot, region, cursorOf(region, *handle),
                        [handle = *handle, tolerance = at.tolerance()](const Region& taken, Point offset) {
                            return withCornerMerged(withHandleMoved(taken, handle, offset), handle, tolerance);
                        });
    }
    for (const auto& [slot, region] : all) {
        if (const auto side = indexAt(newCornersOf(region), at))
            return grip(slot, region, Qt::PointingHandCursor, [side = *side](const Region& taken, Point offset) {
                return withHandleMoved(withCornerAdded(taken, side), side + 1, offset);
            });
    }
    // A new region may well start on another's outline.
    if (drawsRegions(m_tools.inHand()))
        return std::nullopt;
    for (const auto& [slot, region] : all) {
        const bool isInExclusion = slot.list == &RegionParams::excluded && regionPath(region).contains(toQt(at.point));
        if (isInExclusion || isNearOutline(region, at))
            return grip(slot, region, Qt::SizeAllCursor, shifted);
    }
    return std::nullopt;
}

CanvasInput::Grip RegionControls::grip(Slot slot, const Region& region, Qt::CursorShape cursor,
                                       const Reshape& reshape) const
{
    const auto move = [this, slot, region, reshape](Point offset) {
        Region moved = reshape(region, offset);
        std::ranges::transform(moved.points, moved.points.begin(), toTenths);
        replace("Move region", slot, offset == Point{} ? region : moved);
    };
    return {cursor, move};
}

void RegionControls::replace(const QString& description, Slot slot, const Region& region) const
{
    m_workspace.document.apply(description, [&](Edits& edits) {
        // Undo may have taken it away meanwhile.
        if (std::vector<Region>& list = edits.params.regions.*slot.list; slot.index < list.size())
            list[slot.index] = region;
    });
}

bool RegionControls::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) ||
        !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete))
        return false;
    const auto at = m_workspace.input.cursor();
    for (const auto& [slot, region] : editable()) {
        const auto corner = at && at->pane.showsFrame() ? indexAt(handlesOf(region), *at) : std::nullopt;
        if (!corner || !canLoseCorner(region))
            continue;
        if (event->type() == QEvent::KeyPress)
            replace("Delete corner", slot, withoutCorner(region, *corner));
        event->accept();
        return true;
    }
    return false;
}

void RegionControls::showHandles()
{
    std::vector<Region> handled;
    if (const auto at = m_workspace.input.cursor(); at && at->pane.showsFrame()) {
        const QMarginsF tolerance = QMarginsF() + at->tolerance();
        for (const auto& [slot, region] : editable()) {
            if ((regionPath(region).boundingRect() + tolerance).contains(toQt(at->point)))
                handled.push_back(region);
        }
    }
    if (std::exchange(m_handled, handled) != handled)
        m_workspace.canvas.updateLayers();
}

} // namespace houghscope
