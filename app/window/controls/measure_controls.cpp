#include "app/window/controls/measure_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/measuring/marking.h"
#include "app/window/session/session.h"
#include "core/calibration.h"
#include "core/error.h"
#include "core/geometry.h"
#include "core/lens.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/sketch.h"
#include "ui/overlay/captions.h"
#include "ui/panels/form_dialog.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QFileInfo>
#include <QInputDialog>
#include <QRegularExpression>
#include <QUndoStack>

namespace houghscope {
namespace {

std::optional<double> metresIn(const QString& unit)
{
    static const std::map<QString, double> metres{{"nm", 1e-9}, {"µm", 1e-6},   {"um", 1e-6},
                                                  {"mm", 1e-3}, {"cm", 1e-2},   {"m", 1},
                                                  {"km", 1e3},  {"in", 0.0254}, {"ft", 0.3048}};
    return metres.contains(unit) ? std::optional(metres.at(unit)) : std::nullopt;
}

/// In the scale's unit. One that is typed becomes that, unless something has been measured in another.
double typedSize(const QString& typed, Edits& edits)
{
    std::string& own = edits.params.scale.unit;
    QString unit = QRegularExpression(R"(\p{L}+$)").match(typed.trimmed()).captured();
    if (!metresIn(unit) || typed.trimmed().endsWith(" " + toQt(own)))
        unit = toQt(own);
    const double size = typedNumber(typed, unit).value_or(0);
    if (!edits.params.scale.isSet() && edits.plan.isEmpty())
        own = unit.toStdString();
    const double factor = unit == toQt(own) ? 1 : metresIn(unit).value_or(0) / metresIn(toQt(own)).value_or(-1);
    if (size <= 0 || factor <= 0)
        throw ParamError("'" + typed.toStdString() + "' is not a size in " + own + "; type one such as 23.25");
    return size * factor;
}

} // namespace

MeasureControls::MeasureControls(const Workspace& workspace, ToolControls& tools, MeasurePanel& panel)
    : m_workspace(workspace)
{
    addScaleTools(tools);
    addSharing();
    panel.placeActions(workspace.window);

    Document& document = workspace.document;
    const auto display = [&] { panel.display(document.params()); };
    connect(&panel, &MeasurePanel::edited, &document, &Document::setParam);
    connect(&document, &Document::changed, this, [this, &document, last = document.params().scale]() mutable {
        ScaleParams before = std::exchange(last, document.params().scale);
        const std::string unit = std::exchange(before.unit, last.unit);
        if (before == last && !document.history().canRedo())
            offerConversion(toQt(unit));
    });
    connect(&document, &Document::changed, &panel, display);
    connect(&document, &Document::refused, &panel, display);
    connect(&panel, &MeasurePanel::lensDeleted, findAction(workspace.window, Action::ClearLens), &QAction::trigger);
    display();
    connect(&workspace.session, &Session::analysed, this, &MeasureControls::showCalibration);
    connect(&workspace.findings, &Findings::annotating, this, &MeasureControls::tagReferences);
    // Known lengths and the plane's marks have their tags only while the panel is shown.
    connect(findAction(workspace.window, Action::Measure), &QAction::toggled, &workspace.findings, &Findings::rebuild);
}

void MeasureControls::addScaleTools(ToolControls& tools)
{
    const auto mark = [this](const QString& what, double pixels, Point at) {
        askToReplaceScale(m_workspace, [this, what, pixels, at] { askForLength(what, pixels, at); });
    };
    tools.addPen({Action::KnownLength, "Known &length", Qt::Key_K, "Set the scale: drag along a length that you know"},
                 Figure::Line, [mark](const std::vector<Point>& ends) {
                     mark("Length", distance(ends[0], ends[1]), 0.5 * (ends[0] + ends[1]));
                 });
    tools.addPicker({Action::KnownDiameter, "Known &diameter", Qt::SHIFT | Qt::Key_K,
                     "Set the scale: click a circle whose diameter you know"},
                    [this, &tools, mark](const CanvasPoint& at) {
                        const auto detection = tools.detectionAt(at);
                        m_workspace.findings.select(detection);
                        if (const auto* circle = detection ? std::get_if<Circle>(&detection->shape) : nullptr)
                            mark("Diameter", 2 * circle->radius, circle->centre);
                        else
                            m_workspace.notice.tell("Click on or inside a detected circle.");
                    });
    connect(makeAction(&m_workspace.window, Action::ClearScale, "Clear &scale or plane"), &QAction::triggered, this,
            [this] {
                m_workspace.document.apply("Clear scale",
                                           [](Edits& edits) { edits.params.scale = {{}, edits.params.scale.unit}; });
            });
}

/// The new unit may correct a wrong one, so the numbers stay unless the user says otherwise.
void MeasureControls::offerConversion(const QString& before)
{
    const ScaleParams& scale = m_workspace.document.params().scale;
    const std::optional<double> from = metresIn(before);
    const std::optional<double> to = metresIn(toQt(scale.unit));
    if (!scale.isSet() || !from || !to || from == to || !m_workspace.document.edits().plan.isEmpty())
        return;
    const auto convert = [factor = *from / *to, marked = scale](Edits& edits) {
        if (edits.params.scale != marked)
            return;
        for (ScaleReference& reference : edits.params.scale.references)
            reference.length *= factor;
        for (PlaneMark& mark : edits.params.scale.plane)
            mark.world = factor * mark.world;
        for (ClassExample& example : edits.params.classes.examples)
            example.size *= example.isInPixels ? 1 : factor;
    };
    m_workspace.notice.offer("The sizes that you typed now count as " + toQt(scale.unit) + ".",
                             "Convert them from " + before,
                             [this, convert] { m_workspace.document.apply("Convert", convert); });
}

void MeasureControls::addSharing()
{
    Document& document = m_workspace.document;
    QAction* share = makeAction(&m_workspace.window, Action::ShareScale, "Same scale &for all pictures", {},
                                "For a fixed camera: use this scale or plane in every picture of this size");
    share->setCheckable(true);
    const auto display = [this, share, &document] {
        const ScaleParams& scale = document.params().scale;
        share->setEnabled(scale.isSet());
        share->setChecked(scale.isSet() && scale.markedOn.empty());
        if (!scale.markedOn.empty()) {
            for (const ScaleReference& reference : scale.references)
                m_origins[{reference.length, reference.pixels}] = scale.markedOn;
        }
    };
    connect(share, &QAction::triggered, this, [this, display](bool isShared) {
        if (const auto& analysis = m_workspace.session.analysis())
            m_workspace.document.apply("Same scale", [&](Edits& edits) {
                edits.params.scale.markedOn = isShared ? "" : viewName(analysis->result.frame);
            });
        display();
    });
    connect(&document, &Document::changed, this, display);
    display();
}

/// The status bar has too little room to say why real sizes have gone, or are in doubt.
void MeasureControls::showCalibration()
{
    const SourceInfo& source = m_workspace.session.source();
    const Result& result = m_workspace.session.analysis()->result;
    const ScaleParams& scale = result.params.scale;
    const std::string mismatch = calibrationMismatch(result.params, result.frame.size);
    const bool isElsewhere = isMarkedElsewhere(scale, result.frame);
    const QString markedOn = scale.plane.empty() ? "The scale was marked on " : "The plane was marked on ";
    Params lensAlone = result.params;
    lensAlone.scale = {};
    QString text;
    // A file's own pixel size is the better offer, and nobody measures the built-in scene with a photo's scale.
    if (isElsewhere && (source.pixelSize || source.kind == SourceKind::Scene))
        text.clear();
    else if (!calibrationMismatch(lensAlone, result.frame.size).empty())
        text = "Not calibrated: " + toQt(mismatch) + ".";
    else if (!mismatch.empty() && scale.pictureSize)
        text = markedOn + "a picture of " + toQt(formatSize(*scale.pictureSize)) + ", and this one is " +
               toQt(formatSize(result.frame.size)) + ", so it is in pixels. Mark it anew to get real sizes.";
    else if (isElsewhere)
        text = markedOn + QFileInfo(toQt(scale.markedOn)).fileName() +
               ", so this picture is in pixels. Mark it anew, unless the camera is fixed and has not moved or zoomed.";
    else if (const std::string doubt = planeDoubt(scale); !doubt.empty())
        text = capitalised(toQt(doubt)) + ".";
    if (std::exchange(m_told, text) == text)
        return;

    Notice& notice = m_workspace.notice;
    auto* share = findAction(m_workspace.window, Action::ShareScale);
    if (text.isEmpty())
        notice.resolve(Notice::Topic::Calibration);
    else if (isElsewhere && mismatch.empty())
        notice.offer(text, "Use it for all", [share] { share->trigger(); }, Notice::Topic::Calibration);
    else
        notice.warn(text, Notice::Topic::Calibration);
}

void MeasureControls::askForLength(const QString& what, double pixels, Point at)
{
    auto* dialog = new QInputDialog(&m_workspace.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Set the scale");
    const QString unit = toQt(m_workspace.document.params().scale.unit);
    dialog->setLabelText(plainToolTip(QString("This measures %1 px.\n").arg(pixels, 0, 'f', 1) + what + " in " + unit +
                                      ", or with its unit:"));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, pixels, at](const QString& typed) {
        m_workspace.document.apply("Scale", [&](Edits& edits) {
            const double length = typedSize(typed, edits);
            ScaleParams& scale = edits.params.scale;
            const Frame& frame = m_workspace.session.analysis()->result.frame;
            beginMarking(scale, frame);
            auto& references = scale.references;
            scale.plane.clear();
            // Measuring the same thing again corrects it.
            std::erase_if(references, [&](const ScaleReference& old) { return old.at && distance(*old.at, at) < 1; });
            references.push_back({length, std::round(1000 * pixels) / 1000, toTenths(at)});
            m_origins[{length, references.back().pixels}] = viewName(frame);
        });
        for (const Action::Id name : {Action::Sizes, Action::Measure}) {
            if (auto* shown = findAction(m_workspace.window, name); !shown->isChecked())
                shown->trigger();
        }
    });
    connect(dialog, &QDialog::finished, this, [this] { m_workspace.findings.select(std::nullopt); });
    dialog->resize(320, dialog->sizeHint().height());
    dialog->open();
}

void MeasureControls::tagReferences(Overlay& overlay) const
{
    if (!findAction(m_workspace.window, Action::Measure)->isChecked())
        return;
    const auto& analysis = m_workspace.session.analysis();
    const ScaleParams& scale = analysis ? analysis->result.resolved.scale : m_workspace.document.params().scale;
    for (const ScaleReference& reference : scale.references) {
        const auto origin = m_origins.find({reference.length, reference.pixels});
        const bool isElsewhere = analysis && origin != m_origins.end() &&
                                 origin->second != analysis->result.frame.source &&
                                 origin->second != viewName(analysis->result.frame);
        if (reference.at && !isElsewhere)
            overlay.tags.push_back(
                {*reference.at, "= " + QString::number(reference.length) + " " + toQt(scale.unit), theme::evidence});
    }
}

} // namespace houghscope
