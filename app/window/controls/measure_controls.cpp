#include "app/window/controls/measure_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "core/analysis/calibration.h"
#include "core/error.h"
#include "core/geometry/point_math.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/sketch.h"
#include "ui/panels/form_dialog.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QInputDialog>

namespace houghscope {
namespace {

double typedSize(const QString& typed, const QString& unit)
{
    const double size = typedNumber(typed, unit).value_or(0);
    if (size <= 0)
        throw ParamError(("'" + typed + "' is not a size in " + unit + "; type one such as 23.25").toStdString());
    return size;
}

} // namespace

MeasureControls::MeasureControls(const Workspace& workspace, ToolControls& tools, MeasurePanel& panel)
    : m_workspace(workspace)
{
    addScaleTools(tools);
    panel.placeActions(workspace.window);

    Document& document = workspace.document;
    const auto display = [&] { panel.display(document.params()); };
    connect(&panel, &MeasurePanel::edited, &document, &Document::setParam);
    connect(&document, &Document::changed, &panel, display);
    connect(&document, &Document::refused, &panel, display);
    connect(&panel, &MeasurePanel::lensDeleted, workspace.window.findChild<QAction*>("clear-lens"), &QAction::trigger);
    display();
    // The status bar has too little room to say why real sizes have gone.
    connect(&workspace.session, &Session::analysed, this, [this, told = std::string()]() mutable {
        const Result& result = m_workspace.session.analysis()->result;
        const std::string mismatch = calibrationMismatch(result.params, result.frame.size);
        if (std::exchange(told, mismatch) == mismatch)
            return;
        if (mismatch.empty())
            m_workspace.notice.resolve(Notice::Topic::Calibration);
        else
            m_workspace.notice.warn("Not calibrated: " + toQt(mismatch) + ".", Notice::Topic::Calibration);
    });
    connect(&workspace.findings, &Findings::annotating, this, &MeasureControls::tagReferences);
    // Known lengths and the plane's marks have their tags only while the panel is shown.
    connect(workspace.window.findChild<QAction*>("measure"), &QAction::toggled, &workspace.findings,
            &Findings::rebuild);
}

void MeasureControls::addScaleTools(ToolControls& tools)
{
    tools.addPen({"known-length", "Known &length", Qt::Key_K, "Set the scale: drag along a length that you know"},
                 Figure::Line, [this](const std::vector<Point>& ends) {
                     askForLength("Length", distance(ends[0], ends[1]), 0.5 * (ends[0] + ends[1]));
                 });
    tools.addPicker({"known-diameter", "Known &diameter", Qt::SHIFT | Qt::Key_K,
                     "Set the scale: click a circle whose diameter you know"},
                    [this, &tools](const CanvasPoint& at) {
                        const auto detection = tools.detectionAt(at);
                        m_workspace.findings.select(detection);
                        if (const auto* circle = detection ? std::get_if<Circle>(&detection->shape) : nullptr)
                            askForLength("Diameter", 2 * circle->radius, circle->centre);
                        else
                            m_workspace.notice.tell("Click on or inside a detected circle.");
                    });
    connect(makeAction(&m_workspace.window, "clear-scale", "Clear &scale or plane"), &QAction::triggered, this, [this] {
        m_workspace.document.apply("Clear scale",
                                   [](Edits& edits) { edits.params.scale = {{}, edits.params.scale.unit}; });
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
            const double length = typedSize(typed, unit);
            ScaleParams& scale = edits.params.scale;
            const Size size = m_workspace.session.analysis()->result.frame.size;
            auto& references = scale.references;
            if (std::exchange(scale.pictureSize, size).value_or(size) != size)
                references.clear();
            scale.plane.clear();
            // Measuring the same thing again corrects it.
            std::erase_if(references, [&](const ScaleReference& old) { return old.at && distance(*old.at, at) < 1; });
            references.push_back({length, std::round(1000 * pixels) / 1000, toTenths(at)});
        });
        for (const char* name : {"sizes", "measure"}) {
            if (auto* shown = m_workspace.window.findChild<QAction*>(name); !shown->isChecked())
                shown->trigger();
        }
    });
    connect(dialog, &QDialog::finished, this, [this] { m_workspace.findings.select(std::nullopt); });
    dialog->resize(320, dialog->sizeHint().height());
    dialog->open();
}

void MeasureControls::tagReferences(Overlay& overlay) const
{
    if (!m_workspace.window.findChild<QAction*>("measure")->isChecked())
        return;
    const ScaleParams& scale = m_workspace.document.params().scale;
    for (const ScaleReference& reference : scale.references) {
        if (reference.at)
            overlay.tags.push_back(
                {*reference.at, "= " + QString::number(reference.length) + " " + toQt(scale.unit), theme::evidence});
    }
}

} // namespace houghscope
