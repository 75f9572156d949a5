#include "app/window/answers/geometry_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/measuring/marking.h"
#include "app/window/session/session.h"
#include "core/calibration.h"
#include "core/detections.h"
#include "core/error.h"
#include "core/param_table.h"
#include "core/pipeline.h"
#include "ui/canvas/sketch.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

std::vector<PlaneMark> levellingMarks(Pipeline& pipeline, const Result& result)
{
    const auto [width, height] = result.frame.size;
    const std::optional<double> tilt = tiltOf(pipeline.edgePoints(), result.frame.size);
    if (!tilt)
        throw Error("There are no edges to level the picture by.");
    const Homography level = levellingWarp({}, result.frame.size, *tilt).fromPicture;
    std::vector<PlaneMark> marks;
    // Not a rectangle, or only what lies within it would be shown.
    for (const Point share : {Point{0.5, 0.1}, Point{0.9, 0.5}, Point{0.5, 0.9}, Point{0.1, 0.5}}) {
        const Point mark{std::round(share.x * width), std::round(share.y * height)};
        marks.push_back({mark, level(mark)});
    }
    return marks;
}

std::vector<PlaneMark> pageMarks(Pipeline& pipeline, const Result& result)
{
    Params params = result.params;
    params.find = kindSet<Segment>;
    params.scale = {};
    params.classes = {};
    const std::vector<Quadrilateral> found = quadrilateralsAmong(pipeline.run(result.frame, params).shapes<Segment>());
    if (found.empty())
        throw Error("No page with four straight sides is found.");
    const auto& corners = found.front().corners;
    const double ratio = aspectRatioOf(found.front(), result.frame.size);
    const double height = std::round(std::max(distance(corners[0], corners[3]), distance(corners[1], corners[2])));
    std::vector<Point> rounded(corners.size());
    std::ranges::transform(corners, rounded.begin(), toTenths);
    return rectangleMarks(rounded, std::round(ratio * height), height);
}

} // namespace

GeometryControls::GeometryControls(const Workspace& workspace, ToolControls& tools)
    : m_workspace(workspace)
{
    QWidget* window = &workspace.window;
    Document& document = workspace.document;
    for (std::size_t bit = 0; const std::string_view key : paramSpec("derive").choices) {
        const QString title = capitalised(toQt(key).replace('-', ' '));
        QAction* action = makeAction(window, {Action::Derive, toQt(key)}, "&" + title);
        action->setCheckable(true);
        action->setChecked(document.params().derive[bit]);
        connect(action, &QAction::triggered, this, [&document, bit, title](bool on) {
            document.apply(title, [&](Edits& edits) { edits.params.derive.set(bit, on); });
        });
        connect(&document, &Document::changed, action,
                [&document, action, bit] { action->setChecked(document.params().derive[bit]); });
        ++bit;
    }
    connect(makeAction(window, Action::Level, "&Level the picture", Qt::SHIFT | Qt::Key_V,
                       "Turn the picture so that its rows or its horizon are level"),
            &QAction::triggered, this, [this] { rectify("Level", levellingMarks); });
    connect(makeAction(window, Action::Straighten, "Straighten the &page", Qt::SHIFT | Qt::Key_Q,
                       "Show the surest quadrilateral as seen from straight ahead"),
            &QAction::triggered, this, [this] { rectify("Straighten", pageMarks); });
    connect(&workspace.session, &Session::analysed, this, [this] {
        if (!m_workspace.session.analysis()->result.resolved.scale.plane.empty() &&
            std::exchange(m_showsRectifiedNext, false))
            findAction(m_workspace.window, Action::Rectified)->setChecked(true);
    });

    tools.addPen(
        {Action::Axes, "Set the &axes", {}, "Drag from the origin along the x axis, or click the origin; y runs up"},
        Figure::Line,
        [&document, &tools](const std::vector<Point>& points) {
            // A hand that means level is seldom quite that.
            constexpr double snapDegrees = 2;
            const double angle = toDegrees(std::atan2(points[1].y - points[0].y, points[1].x - points[0].x));
            const double square = 90 * std::round(angle / 90) + 0.0;
            document.apply("Axes", [&](Edits& edits) {
                edits.params.axes = {toTenths(points[0]),
                                     std::abs(angle - square) < snapDegrees ? square : std::round(10 * angle) / 10};
            });
            tools.putDown();
        },
        [&document, &tools](const CanvasPoint& at) {
            document.apply("Axes", [&](Edits& edits) { edits.params.axes = {toTenths(at.point)}; });
            tools.putDown();
        });
}

void GeometryControls::rectify(const QString& description, const Marker& marker)
{
    const auto marks = std::make_shared<std::vector<PlaneMark>>();
    const auto keep = [this, description, marks] {
        const Result& result = m_workspace.session.analysis()->result;
        m_showsRectifiedNext = true;
        m_workspace.document.apply(description, [&](Edits& edits) {
            ScaleParams& scale = edits.params.scale;
            beginMarking(scale, result.frame);
            // A pixel's size still holds in a picture that is only turned.
            const bool keepsSize = marks->front().world != Point() && !scale.references.empty();
            const double pixelSize = keepsSize ? Scale(scale.references).pixelSize(marks->front().picture) : 1;
            scale.unit = keepsSize ? scale.unit : "px";
            scale.references.clear();
            scale.plane = *marks;
            for (PlaneMark& mark : scale.plane)
                mark.world = pixelSize * mark.world;
        });
        m_workspace.notice.offer(description == "Level" ? "The picture is level." : "The page is straight.", "Save it…",
                                 [this] { findAction(m_workspace.window, Action::ExportRectified)->trigger(); });
    };
    const auto work = [marks, marker](Pipeline& pipeline, const LiveAnalysis& last) {
        *marks = marker(pipeline, last.result);
    };
    m_workspace.session.post({work,
                              [this, keep](const QString& error) {
                                  if (error.isEmpty())
                                      askToReplaceScale(m_workspace, keep);
                                  else
                                      m_workspace.notice.offer(error, "Mark four corners", [this] {
                                          findAction(m_workspace.window, Action::PlaneCorners)->trigger();
                                      });
                              },
                              true});
}

} // namespace houghscope
