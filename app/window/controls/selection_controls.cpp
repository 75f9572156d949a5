#include "app/window/controls/selection_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "core/export.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QPainterPath>

namespace houghscope {
namespace {

/// A round shape by its centre, and a straight one by the middle of its edge.
bool isIn(const QRectF& box, const Detection& detection, Size frame)
{
    const std::optional<Curve> outline =
        detection.extent ? *detection.extent : kindOf(detection.shape).outline(detection.shape, frame);
    if (!outline)
        return false;
    const auto* arc = std::get_if<EllipticArc>(&*outline);
    return box.contains(toQt(arc && arc->sweepDeg == 360 ? arc->centre : pointOn(*outline, 0.5).position));
}

} // namespace

SelectionControls::SelectionControls(const Workspace& workspace, const ToolControls& tools)
    : m_workspace(workspace)
    , m_tools(tools)
{
    Findings& findings = workspace.findings;
    connect(makeAction(&workspace.window, Action::SelectAll, "Select &all", QKeySequence::SelectAll),
            &QAction::triggered, this, [&findings] { findings.setSelection(findings.detections()); });
    QAction* copy = makeAction(&workspace.window, Action::CopyRows, "&Copy selected as rows", QKeySequence::Copy);
    copy->setEnabled(false);
    connect(copy, &QAction::triggered, this, &SelectionControls::copyRows);
    connect(&findings, &Findings::selectionChanged, this,
            [&findings, copy] { copy->setEnabled(!findings.selection().empty()); });

    workspace.input.addGrips([this](const CanvasPoint& at) { return boxFrom(at); });
    connect(&workspace.input, &CanvasInput::held, this, [this] {
        m_beforeBox = m_workspace.findings.selection();
        m_box.reset();
        m_workspace.canvas.updateLayers();
    });
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) {
        if (!m_box || !pane.showsFrame())
            return;
        QPainterPath path;
        path.addRect(*m_box);
        strokeWithRim(painter, pane.toWidget().map(path), Qt::white, 1.2, Qt::DashLine);
    });
}

std::optional<CanvasInput::Grip> SelectionControls::boxFrom(const CanvasPoint& at)
{
    if (m_tools.inHand() != Action::Select || !QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier))
        return std::nullopt;
    return CanvasInput::Grip{Qt::CrossCursor, [this, from = at.point](Point offset) { stretchBox(from, offset); }};
}

void SelectionControls::stretchBox(Point from, Point offset)
{
    const QRectF box = m_box.emplace(QRectF(toQt(from), toQt(from + offset)).normalized());
    const Size frame = m_workspace.session.analysis()->result.frame.size;
    std::vector<Detection> selection = m_beforeBox;
    std::ranges::copy_if(m_workspace.findings.detections(), std::back_inserter(selection),
                         [&](const Detection& detection) { return isIn(box, detection, frame); });
    m_workspace.findings.setSelection(selection);
}

void SelectionControls::copyRows() const
{
    std::vector<Detection> rows = m_workspace.findings.selection();
    std::ranges::sort(rows, {}, [](const Detection& row) { return std::pair(row.id.kind, row.number); });
    QGuiApplication::clipboard()->setText(toQt(tabbedRows(rows, m_workspace.session.analysis()->result.params)));
    m_workspace.notice.tell(rows.size() == 1 ? "The row is on the clipboard."
                                             : QString("The %1 rows are on the clipboard.").arg(rows.size()));
}

} // namespace houghscope
