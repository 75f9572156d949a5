#include "ui/panels/tuning_panel.h"

#include "core/kind_tuning.h"
#include "core/param_table.h"
#include "core/text.h"
#include "core/tuning.h"
#include "ui/canvas/example_marks.h"
#include "ui/overlay/captions.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace houghscope {
namespace {

QLabel* makeParagraph(const char* name, const char* role, const QString& text = {})
{
    QLabel* label = makeLabel(text, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void setParagraph(QLabel& label, const QString& text)
{
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

QLabel* makeKey(const QString& text, const QColor& color)
{
    QLabel* label = makeLabel(text);
    label->setStyleSheet("color: " + color.name());
    return label;
}

std::vector<PanelButton> withDrawingTools(Action::Id action, std::vector<PanelButton> buttons)
{
    for (const Kind* kind : drawnKinds()) {
        const QString name = toQt(kind->tuning().drawing().name);
        buttons.push_back({{action, name}, capitalised(name), "draw-" + name});
    }
    return buttons;
}

/// Names beside the icons of so many buttons would widen the panel.
void restyleDrawingTools(const QWidget& content, Action::Id action, Qt::ToolButtonStyle style, int height)
{
    for (const PanelButton& spec : withDrawingTools(action, {})) {
        auto* button = content.findChild<QToolButton*>(spec.action.name() + "-button");
        button->setToolButtonStyle(style);
        button->setFixedHeight(height);
    }
}

/// One a line, by the names that the sliders have.
QString changeList(const Changes& changes)
{
    QStringList lines;
    for (const Change& change : changes) {
        const ParamSpec& spec = paramSpec(change.key);
        // The picture shows regions better than their coordinates would.
        const QString value = spec.group == group::measure ? "amended" : toQt(change.value);
        lines << toQt(spec.group) + ": " + toQt(spec.label) + " → " + (change.value.empty() ? "none" : value);
    }
    return lines.join('\n');
}

} // namespace

TuningPanel::TuningPanel()
    : m_scroller(new QScrollArea)
    , m_answer(makeParagraph("answer", "card"))
    , m_remedy(makeParagraph("remedy", nullptr))
    , m_marks(makeParagraph("mark-summary", "muted"))
    , m_scores(makeParagraph("tuning-scores", "heading"))
    , m_outcome(makeParagraph("tuning-outcome", "card"))
    , m_unmarkedHint(makeParagraph("unmarked-hint", "muted",
                                   "Unmarked detections counted neither way. To be rid of them, mark some as unwanted, "
                                   "or tick the box above, and search again."))
    , m_busy(new QWidget)
    , m_work(makeLabel())
    , m_progress(new QProgressBar)
{
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
}

void TuningPanel::placeActions(const QObject& owner)
{
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setWidgetResizable(true);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 2, 12, 8);
    addAsking(*column, owner);
    column->addSpacing(12);
    addMarking(*column, owner);
    addTuning(*column, owner);
    column->addStretch();
    m_scroller->setWidget(content);

    // Outside the scrolled part, so that a search can always be seen and stopped.
    auto* busy = new QHBoxLayout(m_busy);
    busy->setContentsMargins(12, 4, 12, 6);
    busy->addWidget(m_work);
    busy->addWidget(m_progress, 1);
    busy->addWidget(makePanelButton(owner, {Action::CancelSearch, "Cancel"}));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_scroller);
    layout->addWidget(m_busy);
    clearAnswer();
    clearTuning();
    hideProgress();
}

void TuningPanel::addAsking(QVBoxLayout& column, const QObject& owner)
{
    column.addWidget(makeParagraph("", "muted", "Draw a shape that was missed, to learn why."));
    column.addLayout(makeButtonRow(owner, nullptr, withDrawingTools(Action::Ask, {})));
    restyleDrawingTools(*column.parentWidget(), Action::Ask, Qt::ToolButtonTextUnderIcon, 46);
    m_apply = makePanelButton(owner, {Action::ApplyAnswer, "Apply the change", {}, "primary"});
    column.addWidget(m_answer);
    column.addWidget(m_remedy);
    column.addWidget(m_apply);
}

void TuningPanel::addMarking(QVBoxLayout& column, const QObject& owner)
{
    const auto addRow = [&](QLabel* title, const std::vector<PanelButton>& buttons) {
        column.addLayout(makeButtonRow(owner, title, buttons));
    };
    column.addWidget(makeLabel("By example", "heading"));
    addRow(nullptr, {{Action::MoreLikeThis, "More like this", "more-like-this"},
                     {Action::WantAll, "Want all shown", "checked"}});
    addRow(makeKey("Wanted", wantedColor), withDrawingTools(Action::Want, {{Action::Want, "Click", "select"}}));
    addRow(makeKey("Unwanted", unwantedColor), withDrawingTools(Action::Shun, {{Action::Shun, "Click", "select"}}));
    for (const Action::Id action : {Action::Want, Action::Shun})
        restyleDrawingTools(*column.parentWidget(), action, Qt::ToolButtonIconOnly, 28);

    const auto* complete = findAction(owner, Action::MarksComplete);
    auto* box = new QCheckBox(complete->iconText());
    box->setToolTip(complete->toolTip());
    connect(complete, &QAction::toggled, box, &QCheckBox::setChecked);
    connect(box, &QCheckBox::clicked, complete, &QAction::trigger);
    column.addWidget(box);
    column.addWidget(m_marks);
    addRow(nullptr, {{Action::LoadLabels, "Load…"}, {Action::SaveLabels, "Save…"}, {Action::ClearMarks, "Clear"}});
}

void TuningPanel::addTuning(QVBoxLayout& column, const QObject& owner)
{
    column.addWidget(makePanelButton(owner, {Action::StartTuning, "Find the best parameters", {}, "primary"}));
    column.addWidget(m_scores);
    column.addWidget(m_outcome);
    column.addWidget(m_unmarkedHint);
}

void TuningPanel::reveal(QWidget* widget)
{
    // Once the layout has made room for the new text.
    QTimer::singleShot(50, this, [this, widget] { m_scroller->ensureWidgetVisible(widget, 0, 8); });
}

void TuningPanel::showAnswer(const Explanation& answer)
{
    const bool isFixable = answer.verdict == Explanation::Verdict::Fixable;
    setParagraph(*m_answer, withLabels(toQt(joined(sentencesOf(answer), "\n\n"))));
    setParagraph(*m_remedy, isFixable ? changeList(answer.changes) + "\n" + toQt(countSentence(answer)) : QString());
    m_apply->setVisible(isFixable);
    if (!m_answer->isHidden())
        reveal(m_answer);
}

void TuningPanel::showAnswerApplied(const Explanation& answer)
{
    clearAnswer();
    setParagraph(*m_answer, "It is now found as " + toQt(answer.detection) + ".");
}

void TuningPanel::clearAnswer()
{
    showAnswer({});
}

void TuningPanel::showMarks(std::size_t wanted, std::size_t unwanted, std::size_t frames)
{
    const QString counted = QString("%1 wanted and %2 unwanted, on %3 %4.")
                                .arg(wanted)
                                .arg(unwanted)
                                .arg(frames)
                                .arg(frames == 1 ? "frame" : "frames");
    m_marks->setText(frames == 0 ? "Mark some shapes, on one frame or several." : counted);
}

void TuningPanel::showTuning(const Tuning& tuning, const Changes& changes, bool ignoresUnmarked)
{
    setParagraph(*m_scores, QString("F1 %1 → %2").arg(tuning.before.f1(), 0, 'f', 2).arg(tuning.after.f1(), 0, 'f', 2));
    setParagraph(*m_outcome, toQt("Before: " + countsText(tuning.before) + "\nAfter: " + countsText(tuning.after)) +
                                 "\n\n" + (changes.empty() ? "No better parameters were found." : changeList(changes)));
    m_unmarkedHint->setVisible(ignoresUnmarked);
    reveal(ignoresUnmarked ? m_unmarkedHint : m_outcome);
}

void TuningPanel::clearTuning()
{
    setParagraph(*m_scores, {});
    setParagraph(*m_outcome, {});
    m_unmarkedHint->hide();
}

void TuningPanel::showProgress(const QString& work, double done)
{
    m_work->setText(work);
    m_progress->setValue(qRound(100 * done));
    m_busy->show();
}

void TuningPanel::hideProgress()
{
    m_busy->hide();
}

} // namespace houghscope
