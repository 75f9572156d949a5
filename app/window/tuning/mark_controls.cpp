#include "app/window/tuning/mark_controls.h"

#include "app/io/labels.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "core/kind_tuning.h"
#include "core/labels.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/example_marks.h"
#include "ui/panels/notice.h"
#include "ui/panels/tuning_panel.h"
#include "ui/widgets.h"

#include <QAction>

namespace houghscope {
namespace {

/// A detection that fits a mark this well is the marked shape; a looser fit may be the next ring.
constexpr double closeFit = 0.4;
constexpr const char* labelFilter = "Labels (*.csv)";

bool isMarkOf(const Example& example, const Shape& detected)
{
    return misfit(detected, example) <= closeFit;
}

Labels labelsOf(const std::vector<Example>& examples)
{
    Labels labels(examples.size());
    std::ranges::transform(examples, labels.begin(), &Example::drawn);
    return labels;
}

/// Empty until there is a picture.
Frame shownFrame(const Workspace& workspace)
{
    return workspace.session.analysis() ? workspace.session.analysis()->result.frame : Frame();
}

/// Those of the frame that is shown.
std::vector<Example> examplesIn(const QString& path, const Workspace& workspace, const Params& params)
{
    const Frame frame = shownFrame(workspace);
    const SourceInfo& source = workspace.session.source();
    // A folder numbers its pictures as frames, but each stands alone.
    const bool hasFrames = source.frameCount > 1 && source.name.toStdString() == frame.source;
    try {
        const auto byFrame = labelsByFrame(loadLabels(path), frame.source, hasFrames);
        const auto rows = byFrame.find(byFrame.contains(anyFrame) ? anyFrame : frame.index);
        if (rows == byFrame.end())
            throw ParamError("it has no rows of frame " + std::to_string(frame.index) + "; its first is frame " +
                             std::to_string(byFrame.begin()->first));
        const LabelledExamples examples = examplesOf(rows->second, frame.size, params);
        if (!examples.warning.empty())
            workspace.notice.tell(path + ": " + toQt(examples.warning));
        return examples.wanted;
    } catch (const ParamError& error) {
        throw InputError(path.toStdString(), error.what());
    }
}

} // namespace

MarkControls::MarkControls(const Workspace& workspace, ToolControls& tools, TuningPanel& panel)
    : m_workspace(workspace)
    , m_tools(tools)
    , m_panel(panel)
{
    addTools();
    addCommands();
    connect(&workspace.document, &Document::changed, this, &MarkControls::display);
    connect(&workspace.document, &Document::changed, &workspace.canvas, &Canvas::updateLayers);
    connect(&workspace.session, &Session::analysed, this, &MarkControls::display);
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
    display();
}

void MarkControls::addTools()
{
    const auto addSet = [this](bool isWanted, Action::Id name, const QString& word, Qt::Key key) {
        m_tools.addPicker(
            {name, "Mark as &" + word, key, "Click the detections that are " + word + "; click a mark to take it off"},
            [this, isWanted](const CanvasPoint& at) { toggleAt(at, isWanted); });
        for (const Kind* kind : drawnKinds()) {
            const Drawing& drawing = kind->tuning().drawing();
            const QKeySequence keys(toQt(drawing.markModifiers) + "+" + QKeySequence(key).toString());
            m_tools.addPen({{name, toQt(drawing.name)},
                            "Draw " + word + " " + toQt(drawing.name) + "s",
                            keys,
                            toQt(drawing.gesture).replace("{}", "each " + word)},
                           *kind, [this, kind, isWanted](const std::vector<Point>& points) {
                               add(kind->tuning().drawnThrough(points), isWanted);
                           });
        }
    };
    addSet(true, Action::Want, "wanted", Qt::Key_W);
    addSet(false, Action::Shun, "unwanted", Qt::Key_U);
}

void MarkControls::add(const Shape& drawn, bool isWanted)
{
    m_workspace.document.apply("Mark", [&](Edits& edits) {
        edits.marks.add(shownFrame(m_workspace), exampleOf(drawn, edits.params), isWanted);
    });
}

void MarkControls::addCommands()
{
    QWidget* window = &m_workspace.window;
    QAction* complete = makeAction(window, Action::MarksComplete, "E&verything unmarked is unwanted", {},
                                   "Turn this on once every wanted shape of each marked frame has its mark");
    complete->setCheckable(true);
    connect(complete, &QAction::triggered, this, [this](bool on) {
        m_workspace.document.apply("Unmarked shapes", [on](Edits& edits) { edits.marks.isComplete = on; });
    });
    connect(makeAction(window, Action::WantAll, "Mark all s&hown as wanted", Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                       "Mark every detection that has no mark yet as wanted"),
            &QAction::triggered, this, &MarkControls::wantAll);
    connect(makeAction(window, Action::ClearMarks, "Clea&r marks", {}, "Take the marks off every frame"),
            &QAction::triggered, this,
            [this] { m_workspace.document.apply("Clear marks", [](Edits& edits) { edits.marks = {}; }); });
    connect(
        makeAction(window, Action::LoadLabels, "L&oad labels…", {}, "Read this frame's wanted shapes from a CSV file"),
        &QAction::triggered, this,
        [this] { askToOpen(m_workspace, "Load labels", labelFilter, [this](const QString& path) { load(path); }); });
    connect(
        makeAction(window, Action::SaveLabels, "&Save labels…", {}, "Write this frame's wanted shapes to a CSV file"),
        &QAction::triggered, this, [this] {
            askToSave(m_workspace, "Save labels", {labelFilter}, ".csv",
                      [this, wanted = m_workspace.document.edits().marks.labelledFrame(shownFrame(m_workspace)).wanted](
                          const QString& path) {
                          saveAndReport(m_workspace, path, [&] { saveLabels(path, labelsOf(wanted)); });
                      });
        });
}

void MarkControls::toggleAt(const CanvasPoint& at, bool isWanted)
{
    const Frame frame = shownFrame(m_workspace);
    const auto detection = m_tools.detectionAt(at);
    const double nearEnough =
        std::min(at.tolerance(), detection ? distance(detection->shape, at.point) : at.tolerance());
    const auto isHit = [&](const Marks::Mark& mark) {
        return isSameFrame(mark.frame, frame) &&
               ((detection && isMarkOf(mark.example, detection->shape)) ||
                (at.pane.showsFrame() && distance(mark.example.drawn, at.point) <= nearEnough));
    };
    m_workspace.document.apply("Mark", [&](Edits& edits) {
        const auto hit = std::ranges::find_if(edits.marks.all, isHit);
        if (hit == edits.marks.all.end()) {
            if (const auto example = detection ? exampleOfDetection(detection->shape, frame.size) : std::nullopt)
                edits.marks.add(frame, *example, isWanted);
            else
                m_workspace.notice.tell("There is no detection here. Draw a shape that was missed.");
        } else if (std::exchange(hit->isWanted, isWanted) == isWanted) {
            edits.marks.all.erase(hit);
        }
    });
}

void MarkControls::wantAll()
{
    const Frame frame = shownFrame(m_workspace);
    m_workspace.document.apply("Mark all", [&](Edits& edits) {
        const LabelledFrame marked = edits.marks.labelledFrame(frame);
        for (const Detection& detection : m_workspace.findings.detections()) {
            const auto marksIt = [&](const Example& mark) { return isMarkOf(mark, detection.shape); };
            const auto example = exampleOfDetection(detection.shape, frame.size);
            if (example && std::ranges::none_of(marked.wanted, marksIt) &&
                std::ranges::none_of(marked.unwanted, marksIt))
                edits.marks.add(frame, *example, true);
        }
    });
}

void MarkControls::load(const QString& path)
{
    const Frame frame = shownFrame(m_workspace);
    m_workspace.document.apply("Load labels", [&](Edits& edits) {
        const std::vector<Example> examples = examplesIn(path, m_workspace, edits.params);
        if (examples.empty())
            throw Error(path.toStdString() + ": it lists no shape");
        std::erase_if(edits.marks.all, [&](const Marks::Mark& mark) { return isSameFrame(mark.frame, frame); });
        // A label file lists all that is wanted, but marks on other frames may not.
        edits.marks.isComplete |= edits.marks.all.empty();
        for (const Example& example : examples)
            edits.marks.add(frame, example, true);
    });
}

void MarkControls::display()
{
    const Marks& marks = m_workspace.document.edits().marks;
    const Frame frame = shownFrame(m_workspace);
    const auto wanted = static_cast<std::size_t>(std::ranges::count(marks.all, true, &Marks::Mark::isWanted));
    m_panel.showMarks(wanted, marks.all.size() - wanted, marks.labelledFrames().size());

    const auto action = [this](Action::Id name) { return findAction(m_workspace.window, name); };
    action(Action::MarksComplete)->setChecked(marks.isComplete);
    action(Action::ClearMarks)->setEnabled(!marks.all.empty());
    action(Action::WantAll)->setEnabled(frame.pixels != nullptr);
    action(Action::LoadLabels)->setEnabled(frame.pixels != nullptr);
    action(Action::SaveLabels)->setEnabled(!marks.labelledFrame(frame).wanted.empty());
}

void MarkControls::paint(QPainter& painter, const Pane& pane) const
{
    if (!m_panel.isVisible())
        return;
    const LabelledFrame labelled = m_workspace.document.edits().marks.labelledFrame(shownFrame(m_workspace));
    for (const Example& example : labelled.wanted)
        paintExample(painter, pane, example, wantedColor, Qt::SolidLine);
    for (const Example& example : labelled.unwanted)
        paintExample(painter, pane, example, unwantedColor, Qt::DashLine);
}

} // namespace houghscope
