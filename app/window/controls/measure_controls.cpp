#include "app/window/controls/measure_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "core/error.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay_painter.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"

#include <QAction>
#include <QInputDialog>

namespace houghscope {
namespace {

/// Presets and copied commands should not carry a mouse's meaningless decimals.
double rounded(double value, double steps)
{
    return std::round(value * steps) / steps;
}

Point rounded(Point point)
{
    return {rounded(point.x, 10), rounded(point.y, 10)};
}

} // namespace

MeasureControls::MeasureControls(const Workspace& workspace, ToolControls& tools, MeasurePanel& panel)
    : m_workspace(workspace)
    , m_panel(panel)
{
    addRegionTools(tools);
    addScaleTools(tools);

    Document& document = workspace.document;
    const auto display = [&] { panel.display(document.params()); };
    connect(&panel, &MeasurePanel::edited, &document, &Document::setParam);
    connect(&document, &Document::changed, &panel, display);
    connect(&document, &Document::refused, &panel, display);
    display();
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paintReferences(painter, pane); });
}

void MeasureControls::addRegionTools(ToolControls& tools)
{
    const auto adding = [this](Region::Shape shape) {
        return [this, shape](const std::vector<Point>& points) { addRegion(shape, points); };
    };
    tools.addPen({"rectangle", "&Rectangular region", Qt::Key_R, "Drag a rectangle to search in, or to exclude"},
                 Figure::Rectangle, adding(Region::Shape::Rectangle));
    tools.addPen({"ellipse", "&Elliptical region", Qt::Key_I, "Drag an ellipse to search in, or to exclude"},
                 Figure::Ellipse, adding(Region::Shape::Ellipse));
    tools.addPen({"polygon", "&Polygonal region", Qt::Key_G, "Click a polygon's corners, and the last one twice"},
                 Figure::Polygon, adding(Region::Shape::Polygon));

    m_exclude = makeAction(&m_workspace.window, "exclude", "New regions e&xclude", Qt::SHIFT | Qt::Key_X,
                           "While this is on, the regions that you draw are left out of the search");
    m_exclude->setCheckable(true);
    connect(m_exclude, &QAction::triggered, this, [this](bool on) {
        const auto tool = [this](const char* name) { return m_workspace.window.findChild<QAction*>(name); };
        if (on && !tool("ellipse")->isChecked() && !tool("polygon")->isChecked())
            tool("rectangle")->setChecked(true);
    });
    connect(makeAction(&m_workspace.window, "clear-regions", "&Clear regions"), &QAction::triggered, this,
            [this] { m_workspace.document.apply("Clear regions", [](Edits& edits) { edits.params.regions = {}; }); });
}

void MeasureControls::addScaleTools(ToolControls& tools)
{
    tools.addPen({"known-length", "Known &length", Qt::Key_K, "Set the scale: drag along a length that you know"},
                 Figure::Line, [this](const std::vector<Point>& ends) {
                     const Point middle{(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2};
                     askForLength("Length", distance(ends[0], ends[1]), middle);
                 });
    tools.addPicker({"known-diameter", "Known &diameter", Qt::SHIFT | Qt::Key_K,
                     "Set the scale: click a circle whose diameter you know"},
                    [this, &tools](const CanvasPoint& at) {
                        const auto detection = tools.detectionAt(at);
                        if (const auto* circle = detection ? std::get_if<Circle>(&detection->shape) : nullptr)
                            askForLength("Diameter", 2 * circle->radius, circle->centre);
                        else
                            m_workspace.notice.tell("Click on or inside a detected circle.");
                    });
    connect(makeAction(&m_workspace.window, "clear-scale", "Clear &scale"), &QAction::triggered, this, [this] {
        m_workspace.document.apply("Clear scale", [](Edits& edits) { edits.params.scale.references.clear(); });
    });
}

void MeasureControls::addRegion(Region::Shape shape, std::vector<Point> points)
{
    for (Point& point : points)
        point = rounded(point);
    m_workspace.document.apply("Region", [&](Edits& edits) {
        RegionParams& regions = edits.params.regions;
        (m_exclude->isChecked() ? regions.excluded : regions.included).push_back({shape, points});
    });
}

void MeasureControls::askForLength(const QString& what, double pixels, Point at)
{
    auto* dialog = new QInputDialog(&m_workspace.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Set the scale");
    const QString unit = toQt(m_workspace.document.params().scale.unit);
    dialog->setLabelText(
        plainToolTip(QString("This measures %1 px.\n").arg(pixels, 0, 'f', 1) + what + " in " + unit + ":"));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, pixels, at, unit](const QString& typed) {
        m_workspace.document.apply("Scale", [&](Edits& edits) {
            QString number = typed.trimmed();
            if (number.endsWith(unit))
                number.chop(unit.size());
            const double length = number.toDouble();
            if (!(length > 0) || !std::isfinite(length))
                throw ParamError(
                    ("'" + typed + "' is not a size in " + unit + "; type one such as 23.25").toStdString());
            // Measuring the same thing again corrects it.
            auto& references = edits.params.scale.references;
            std::erase_if(references, [&](const ScaleReference& old) { return old.at && distance(*old.at, at) < 1; });
            references.push_back({length, rounded(pixels, 1000), rounded(at)});
        });
        for (const char* name : {"sizes", "measure"}) {
            if (auto* shown = m_workspace.window.findChild<QAction*>(name); !shown->isChecked())
                shown->trigger();
        }
    });
    dialog->resize(320, dialog->sizeHint().height());
    dialog->open();
}

void MeasureControls::paintReferences(QPainter& painter, const Pane& pane) const
{
    if (!m_panel.isVisible() || !pane.showsFrame())
        return;
    const ScaleParams& scale = m_workspace.document.params().scale;
    for (const ScaleReference& reference : scale.references) {
        if (reference.at)
            paintLabel(painter, pane.toWidget().map(toQt(*reference.at)),
                       "= " + QString::number(reference.length) + " " + toQt(scale.unit), theme::evidence);
    }
}

} // namespace houghscope
