#include "app/window/controls/correction_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "core/detections.h"
#include "core/example.h"
#include "core/kind_tuning.h"
#include "core/views.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>

#include <cmath>

namespace houghscope {
namespace {

/// The files of a folder are pictures of their own, wherever they come in it.
std::optional<std::int64_t> indexWithinFile(const Frame& frame, const SourceInfo& source)
{
    const bool standsAlone = source.kind == SourceKind::Picture ||
                             (source.kind == SourceKind::Sequence && source.name.toStdString() != frame.source);
    return standsAlone ? std::nullopt : std::optional(frame.index);
}

/// The surest candidate there, with every limit open; failing that, what the edges round the point make.
std::optional<Example> exampleUnder(const CanvasPoint& at, const Kind& drawn, const Result& shown, Pipeline& pipeline)
{
    constexpr double anySignificance = -30;
    Params params = shown.params;
    params.significance = anySignificance;
    const Result result = pipeline.run(shown.frame, params);
    // Of the sure ones, the smallest.
    const auto rank = [&](const Candidate& one) {
        return one.significance > 0 ? std::pair(1, -pickCost(one.shape, at.point, at.tolerance()))
                                    : std::pair(0, one.significance);
    };
    const Candidate* best = nullptr;
    for (const std::vector<Candidate>* candidates : {&result.kept, &result.rejected}) {
        for (const Candidate& one : *candidates) {
            // Towards the rim of a large shape, the click is for something that lies in it.
            const double cost = pickCost(one.shape, at.point, at.tolerance());
            const bool isMeant = cost <= at.tolerance() ||
                                 (std::isfinite(cost) &&
                                  8 * distance(one.shape, at.point) > kindOf(one.shape).sizeOf(one.shape, Scale({})));
            if (&kindOf(one.shape).tuning().drawnAs() == &drawn && isMeant &&
                (best == nullptr || rank(one) > rank(*best)))
                best = &one;
        }
    }
    if (best != nullptr)
        return best->extent ? Example(kindOf(best->shape), *best->extent)
                            : exampleOfDetection(best->shape, result.frame.size);
    const VoteSpace* space = drawn.voteSpace();
    if (space == nullptr || !drawn.isSought(params))
        return std::nullopt;
    const std::vector<EdgePoint> edges = pipeline.edgePoints();
    const Shape guess = space->shapeAt(
        at.point, {{voteStage(drawn), 0, {}}, result.frame.size, result.frame.size, result.resolved}, edges);
    return fittedToEdges({drawn, guess}, edges, result);
}

} // namespace

CorrectionControls::CorrectionControls(const Workspace& workspace, ToolControls& tools)
    : m_workspace(workspace)
    , m_tools(tools)
{
    addEraser();
    addPens();
    connect(&workspace.document, &Document::changed, this, &CorrectionControls::enablePens);
    enablePens();
}

void CorrectionControls::addEraser()
{
    Findings& findings = m_workspace.findings;
    QWidget* window = &m_workspace.window;
    m_tools.addPicker(
        {Action::Remove, "Remove &detections", Qt::Key_X,
         "Click a wrong detection to leave it out of the count and the exports; click again to bring it back"},
        [&findings](const CanvasPoint& at) {
            if (at.pane.showsFrame())
                findings.toggleRemovalAt(at.point, at.tolerance());
        });
    connect(findAction(*window, Action::Remove), &QAction::toggled, &findings, &Findings::showRemoved);

    QAction* removeSelected = makeAction(window, Action::RemoveSelected, "Re&move selected", QKeySequence::Delete);
    removeSelected->setEnabled(false);
    connect(&findings, &Findings::selectionChanged, this,
            [&findings, removeSelected] { removeSelected->setEnabled(!findings.selection().empty()); });
    connect(removeSelected, &QAction::triggered, this, [&findings] { findings.remove(findings.selection()); });
    connect(makeAction(window, Action::RestoreRemoved, "Restore a&ll removed"), &QAction::triggered, this, [this] {
        m_workspace.document.apply("Restore detections", [](Edits& edits) { edits.corrections.removals.clear(); });
    });
}

void CorrectionControls::addPens()
{
    m_add = makeAction(&m_workspace.window, Action::Add, "Add by &hand", Qt::Key_H,
                       "Draw a shape that was missed; choose this again for the next kind");
    m_add->setCheckable(true);
    connect(m_add, &QAction::triggered, this, &CorrectionControls::takeNextPen);
    for (const Kind* kind : drawnKinds()) {
        const Drawing& drawing = kind->tuning().drawing();
        const Action name(Action::Add, toQt(drawing.name));
        m_tools.addPen(
            {name, name.name(), {}, toQt(drawing.gesture).replace("{}", "a missed") + ", or just click it"}, *kind,
            [this, kind](const std::vector<Point>& points) {
                add(exampleOf(kind->tuning().drawnThrough(points), m_workspace.document.params()));
            },
            [this, kind](const CanvasPoint& at) { addAt(*kind, at); });
        auto* pen = findAction(m_workspace.window, name);
        connect(pen, &QAction::toggled, this, [this] {
            m_add->setChecked(std::ranges::any_of(m_pens, [](const auto& one) { return one.second->isChecked(); }));
        });
        m_pens.emplace_back(kind, pen);
    }
}

void CorrectionControls::takeNextPen()
{
    std::vector<QAction*> usable;
    for (const auto& [kind, pen] : m_pens) {
        if (pen->isEnabled())
            usable.push_back(pen);
    }
    const auto inHand = std::ranges::find_if(usable, &QAction::isChecked);
    const bool startsOver = inHand == usable.end() || inHand + 1 == usable.end();
    QAction* next = startsOver ? usable.at(0) : *(inHand + 1);
    next->setChecked(true);
    m_add->setChecked(true);
    if (usable.size() > 1)
        m_workspace.notice.tell(next->toolTip() + ". H changes the kind.");
    // A shape is added to one frame, which has to hold still for it.
    m_workspace.session.player().setPlaying(false);
}

void CorrectionControls::enablePens()
{
    const Params& params = m_workspace.document.params();
    for (const auto& [drawn, pen] : m_pens) {
        const bool isSought = std::ranges::any_of(kinds(), [&params, wanted = drawn](const Kind* kind) {
            return &kind->tuning().drawnAs() == wanted && kind->isSought(params);
        });
        if (pen->isChecked() && !isSought)
            m_tools.putDown();
        pen->setEnabled(isSought);
    }
    m_add->setEnabled(params.find.any());
}

void CorrectionControls::addAt(const Kind& drawn, const CanvasPoint& at)
{
    const auto shown = m_workspace.session.analysis();
    const auto found = std::make_shared<std::optional<Example>>();
    const auto seek = [=, &drawn](Pipeline& pipeline, const LiveAnalysis& /*last*/) {
        *found = exampleUnder(at, drawn, shown->result, pipeline);
    };
    m_workspace.session.post({seek,
                              [this, found](const QString& /*error*/) {
                                  if (const std::optional<Example>& example = *found)
                                      add(*example);
                                  else
                                      m_workspace.notice.tell("No outline shows there. Drag across the shape instead.");
                              },
                              true});
}

void CorrectionControls::add(const Example& drawing)
{
    const auto shown = m_workspace.session.analysis();
    const auto fitted = std::make_shared<std::optional<Example>>();
    const auto fit = [=](Pipeline& pipeline, const LiveAnalysis& /*last*/) {
        drawing.kind->tuning().checkDrawn(drawing.drawn);
        const Result result = pipeline.run(shown->result.frame, shown->result.params);
        *fitted = fittedToEdges(drawing, pipeline.edgePoints(), result);
    };
    const auto keep = [this, drawing, shown, fitted, source = m_workspace.session.source()](const QString& error) {
        const Frame& frame = shown->result.frame;
        const QString name = toQt(drawing.kind->name);
        Addition addition = additionOf(fitted->value_or(drawing));
        addition.source = frame.source;
        addition.frame = indexWithinFile(frame, source);
        if (!error.isEmpty()) {
            m_workspace.notice.warn(error, Notice::Topic::Edit);
        } else if (isAmong(addition, shown->detections, frame.size)) {
            m_workspace.notice.tell("This " + name + " is counted already.");
        } else {
            m_workspace.document.apply("Add " + name,
                                       [&](Edits& edits) { edits.corrections.additions.push_back(addition); });
            m_workspace.notice.tell("Added the " + name +
                                    (*fitted ? ", fitted to its edges." : " as drawn: too few edges follow it."));
        }
    };
    m_workspace.session.post({fit, keep, true});
}

} // namespace houghscope
