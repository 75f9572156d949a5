#include "app/window/measuring/plane_controls.h"

#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/measuring/marking.h"
#include "app/window/session/session.h"
#include "core/calibration.h"
#include "core/detections.h"
#include "core/error.h"
#include "core/kind.h"
#include "core/param_table.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/panels/form_dialog.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QPainterPath>

namespace houghscope {
namespace {

struct Sheet {
    const char* name;
    double longSide;
    double shortSide;
};

/// In millimetres, from ISO 216, ANSI Y14.1 and ISO/IEC 7810.
constexpr std::array<Sheet, 3> sheets{{{"A4", 297, 210}, {"Letter", 279.4, 215.9}, {"Bank card", 85.6, 53.98}}};

double requiredIn(QLineEdit* field, const QString& unit, bool mustBePositive)
{
    const std::optional<double> number = FormDialog::numberIn(field, unit);
    if (number && (*number > 0 || !mustBePositive))
        return *number;
    field->setFocus();
    throw ParamError(field->accessibleName().toStdString() +
                     (mustBePositive ? ": type a size above 0" : ": type a number"));
}

/// With any that the fit leaves out, so that it can be put right.
const std::vector<PlaneMark>& givenMarks(const Result& result)
{
    return result.resolved.scale.plane.empty() ? result.resolved.scale.plane : result.params.scale.plane;
}

} // namespace

PlaneControls::PlaneControls(const Workspace& workspace, ToolControls& tools, PointPicker& picker)
    : m_workspace(workspace)
    , m_tools(tools)
    , m_picker(picker)
{
    picker.addTool({Action::PlaneCorners, "Plane from four c&orners", Qt::Key_Q,
                    "Click the four corners of a rectangle whose size you know"},
                   4, [this](const std::vector<Point>& corners) {
                       askToReplaceScale(m_workspace,
                                         [this, corners] { askForRectangle(corners, doubtAbout(corners)); });
                   });
    tools.addPicker(
        {Action::PlaneSides, "Plane from four s&ides", {}, "Click the four sides of a rectangle whose size you know"},
        [this](const CanvasPoint& at) { pickSide(at); });
    picker.addTool({Action::PlanePoints,
                    "Plane from known poi&nts",
                    {},
                    "Click four or more hole centres or corners, and type where each really is"},
                   1, [this](const std::vector<Point>& points) {
                       const auto next = [this, point = points.front()] { askForPosition(point); };
                       // Nothing is replaced before the fourth point, and the first has asked.
                       if (m_known.empty() || m_known.size() >= 4)
                           askToReplaceScale(m_workspace, next);
                       else
                           next();
                   });

    const auto forget = [this] {
        m_sides.clear();
        if (!std::exchange(m_known, {}).empty())
            m_workspace.findings.rebuild();
    };
    for (const Action::Id name : {Action::PlaneSides, Action::PlanePoints})
        connect(findAction(workspace.window, name), &QAction::toggled, this, forget);
    connect(&workspace.session, &Session::sourceChanged, this, forget);
    connect(&workspace.findings, &Findings::annotating, this, &PlaneControls::tagMarks);
    workspace.input.addGrips([this](const CanvasPoint& at) { return gripAt(at); });
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
}

void PlaneControls::pickSide(const CanvasPoint& at)
{
    const std::optional<Detection> found = m_tools.detectionAt(at);
    const Size frame = m_workspace.session.analysis()->result.frame.size;
    const auto outline = found ? kindOf(found->shape).outline(found->shape, frame) : std::nullopt;
    if (!outline || !std::holds_alternative<Segment>(*outline)) {
        m_workspace.notice.tell("Click on a detected line or segment.");
        return;
    }
    if (std::erase(m_sides, std::get<Segment>(*outline)) == 0)
        m_sides.push_back(std::get<Segment>(*outline));
    m_workspace.canvas.updateLayers();
    if (m_sides.size() < 4)
        return;
    try {
        std::vector<Point> corners = cornersBetween(std::exchange(m_sides, {}));
        for (Point& corner : corners)
            corner = {std::round(1000 * corner.x) / 1000, std::round(1000 * corner.y) / 1000};
        askToReplaceScale(m_workspace, [this, corners] { askForRectangle(corners, {}); });
    } catch (const ParamError& error) {
        m_workspace.notice.warn(error.what(), Notice::Topic::Edit);
    }
}

/// No stated uncertainty includes the error of a click.
QString PlaneControls::doubtAbout(const std::vector<Point>& clicks) const
{
    constexpr double rounding = 0.01;
    const auto isSnapped = [&](Point click) {
        return snap(click, rounding, *m_workspace.session.analysis()).has_value();
    };
    return std::ranges::all_of(clicks, isSnapped)
               ? QString()
               : "Not every click snapped to a detected shape, so sizes will be only as exact as your aim. Corners "
                 "snap while Segments or Lines are on.";
}

void PlaneControls::askForRectangle(const std::vector<Point>& corners, const QString& doubt)
{
    auto* dialog = new FormDialog(m_workspace.window, "Set the plane",
                                  "How large is this rectangle really? Its width runs from the top left corner to "
                                  "the right.");
    dialog->showProblem(doubt);
    auto* known = new QComboBox;
    known->setObjectName("sheet");
    known->addItem("Another size");
    for (const Sheet& sheet : sheets)
        known->addItem(sheet.name);
    QLineEdit* width = dialog->addField("width", "Width");
    QLineEdit* height = dialog->addField("height", "Height");
    QLineEdit* unit = dialog->addField("plane-unit", "Unit", toQt(m_workspace.document.params().scale.unit));
    dialog->addRow("Or choose", known);

    const std::vector<PlaneMark> square = rectangleMarks(corners, 1, 1);
    const auto side = [&](std::size_t i) { return distance(square[i].picture, square[(i + 1) % 4].picture); };
    connect(known, &QComboBox::currentIndexChanged, dialog,
            [=, isWide = side(0) + side(2) >= side(1) + side(3)](int index) {
                if (index == 0)
                    return;
                const Sheet& sheet = sheets.at(index - 1);
                width->setText(QString::number(isWide ? sheet.longSide : sheet.shortSide));
                height->setText(QString::number(isWide ? sheet.shortSide : sheet.longSide));
                unit->setText("mm");
            });
    for (std::size_t i = 0; i < square.size(); ++i)
        m_sides.push_back({square[i].picture, square[(i + 1) % 4].picture});
    connect(dialog, &QDialog::finished, this, [this] {
        m_sides.clear();
        m_workspace.canvas.updateLayers();
    });
    dialog->ask([=, this] {
        const double across = requiredIn(width, unit->text(), true);
        setPlane(rectangleMarks(corners, across, requiredIn(height, unit->text(), true)), unit->text());
        m_tools.putDown();
    });
}

void PlaneControls::askForPosition(Point point)
{
    const QString unit = toQt(m_workspace.document.params().scale.unit);
    auto* dialog = new FormDialog(m_workspace.window, "Set the plane",
                                  QString("Where is point %1 really, in ").arg(m_known.size() + 1) + unit + "?");
    dialog->showProblem(doubtAbout({point}));
    QLineEdit* x = dialog->addField("x", "x");
    QLineEdit* y = dialog->addField("y", "y");
    dialog->ask([=, this] {
        std::vector<PlaneMark> marks = m_known;
        // Giving the same point again corrects it.
        std::erase_if(marks, [&](const PlaneMark& old) { return distance(old.picture, point) < 1; });
        marks.push_back({point, {requiredIn(x, unit, false), requiredIn(y, unit, false)}});
        m_known = marks;
        m_workspace.findings.rebuild();
        try {
            setPlane(marks, unit);
            m_workspace.notice.tell("The plane is set. Further points make it surer.");
        } catch (const ParamError& error) {
            // The next point may well put it right.
            m_workspace.notice.tell(marks.size() < 4 ? QString("Click %1 more.").arg(4 - marks.size())
                                                     : QString("No plane yet: ") + error.what() + ".");
        }
    });
}

void PlaneControls::setPlane(const std::vector<PlaneMark>& marks, const QString& unit)
{
    Params params = m_workspace.document.params();
    paramSpec("unit").set(params, unit.toStdString());
    beginMarking(params.scale, m_workspace.session.analysis()->result.frame);
    params.scale.references.clear();
    params.scale.plane = parsePlane(formatPlane(marks));
    m_workspace.document.apply("Plane", [&](Edits& edits) { edits.params.scale = params.scale; });
}

std::optional<CanvasInput::Grip> PlaneControls::gripAt(const CanvasPoint& at) const
{
    // In the rectified view, the picture would move with the mark.
    const std::vector<PlaneMark>& marks = givenMarks(m_workspace.session.analysis()->result);
    const auto nearest =
        std::ranges::min_element(marks, {}, [&](auto& mark) { return distance(mark.picture, at.point); });
    if (m_tools.inHand() != Action::Select || at.pane.view.isRectified || nearest == marks.end() ||
        distance(nearest->picture, at.point) > at.tolerance())
        return std::nullopt;
    const auto move = [this, taken = *nearest, tolerance = at.tolerance()](Point offset) {
        const Point to = offset == Point{} ? taken.picture : m_picker.snapped(taken.picture + offset, tolerance);
        m_workspace.document.apply("Move mark", [&](Edits& edits) {
            for (PlaneMark& mark : edits.params.scale.plane)
                mark.picture = mark.world == taken.world ? to : mark.picture;
        });
    };
    return CanvasInput::Grip{Qt::SizeAllCursor, move};
}

const std::vector<PlaneMark>& PlaneControls::shownMarks() const
{
    return m_known.empty() ? givenMarks(m_workspace.session.analysis()->result) : m_known;
}

void PlaneControls::tagMarks(Overlay& overlay) const
{
    if (m_known.empty() && !findAction(m_workspace.window, Action::Measure)->isChecked())
        return;
    for (const PlaneMark& mark : shownMarks())
        overlay.tags.push_back({mark.picture, QString("%1, %2").arg(mark.world.x).arg(mark.world.y), theme::evidence});
}

void PlaneControls::paint(QPainter& painter, const Pane& pane) const
{
    if (!pane.showsFrame() || !findAction(m_workspace.window, Action::Overlays)->isChecked())
        return;
    const QTransform toWidget = pane.toWidget();
    QPainterPath path;
    for (const Segment& side : m_sides)
        path.addPath(toWidget.map(curvePath(side)));
    const QPolygonF diamond({{0, -6}, {6, 0}, {0, 6}, {-6, 0}, {0, -6}});
    for (const PlaneMark& mark : shownMarks())
        path.addPolygon(diamond.translated(toWidget.map(toQt(mark.picture))));
    strokeWithRim(painter, path, theme::evidence, 1.6);
}

} // namespace houghscope
