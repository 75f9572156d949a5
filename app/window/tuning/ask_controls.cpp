#include "app/window/tuning/ask_controls.h"

#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/session/session.h"
#include "app/window/tuning/searches.h"
#include "core/kind_tuning.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/example_marks.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/tuning_panel.h"
#include "ui/widgets.h"

#include <QAction>

namespace houghscope {

AskControls::AskControls(const Workspace& workspace, ToolControls& tools, Searches& searches, TuningPanel& panel)
    : m_workspace(workspace)
    , m_searches(searches)
    , m_panel(panel)
    , m_apply(makeAction(&workspace.window, Action::ApplyAnswer, "A&pply the change", Qt::CTRL | Qt::Key_Return))
{
    for (const Kind* kind : drawnKinds()) {
        const Drawing& drawing = kind->tuning().drawing();
        const QString name = toQt(drawing.name);
        tools.addPen({{Action::Ask, name},
                      "Why is this &" + name + " missed?",
                      toQt(drawing.askKey),
                      toQt(drawing.gesture).replace("{}", "a missed")},
                     *kind, [this, kind](const std::vector<Point>& points) {
                         ask(exampleOf(kind->tuning().drawnThrough(points), m_workspace.document.params()));
                     });
    }

    m_apply->setEnabled(false);
    connect(m_apply, &QAction::triggered, this, &AskControls::apply);
    connect(&workspace.document, &Document::changed, this, &AskControls::dropIfStale);
    connect(&workspace.session, &Session::analysed, this, &AskControls::dropIfStale);
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) {
        if (!m_question || !m_question->isOpen || !m_panel.isVisible())
            return;
        paintExample(painter, pane, m_question->shape, Qt::white, Qt::DotLine);
        paintGaps(painter, pane, m_answer.gaps);
    });
}

void AskControls::ask(const Example& shape)
{
    const Question question{shape, m_workspace.session.analysis()->result.frame, m_workspace.document.params()};
    m_question = question;
    m_answer = {};
    m_apply->setEnabled(false);
    m_panel.clearAnswer();
    m_workspace.canvas.updateLayers();

    const auto answer = std::make_shared<Explanation>();
    const auto work = [answer, question, corrections = m_workspace.document.edits().corrections](
                          Pipeline& pipeline, const KeepGoing& keepGoing) {
        *answer = explain(pipeline, question.frame, question.params, question.shape, keepGoing, corrections);
    };
    m_searches.start("Asking", work, [this, answer] {
        if (!m_question)
            return;
        m_answer = *answer;
        m_panel.showAnswer(m_answer);
        m_workspace.canvas.updateLayers();
        m_apply->setEnabled(!m_answer.changes.empty());
    });
}

void AskControls::apply()
{
    if (!m_question)
        return;
    const Params params = m_question->params = changed(m_question->params, m_answer.changes);
    m_question->isOpen = false;
    m_apply->setEnabled(false);
    m_panel.showAnswerApplied(m_answer);
    m_workspace.document.apply("Find the missed shape", [&](Edits& edits) { edits.params = params; });
}

void AskControls::dropIfStale()
{
    if (!m_question || (m_question->params == m_workspace.document.params() &&
                        isSameFrame(m_question->frame, m_workspace.session.analysis()->result.frame)))
        return;
    m_question.reset();
    m_apply->setEnabled(false);
    m_panel.clearAnswer();
}

} // namespace houghscope
