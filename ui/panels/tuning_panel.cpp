#include "ui/panels/tuning_panel.h"

#include "core/param_table.h"
#include "ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QProgressBar>
#include <QScrollArea>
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

struct Button {
    const char* action;
    const char* text;
    const char* icon = nullptr;
    const char* role = "framed";
};

QToolButton* makeWideButton(const QObject& owner, const Button& spec)
{
    auto* action = owner.findChild<QAction*>(spec.action);
    action->setIconText(spec.text);
    if (spec.icon)
        action->setIcon(icon(spec.icon));
    QToolButton* button = makeButton(action, spec.icon ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonTextOnly);
    button->setObjectName(QString(spec.action) + "-button");
    button->setAccessibleName(QString(action->text()).remove('&'));
    button->setProperty("role", spec.role);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    button->setFixedHeight(28);
    return button;
}

void addRow(QVBoxLayout& column, const QObject& owner, const QString& title, std::initializer_list<Button> buttons)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    if (!title.isEmpty()) {
        QLabel* label = makeLabel(title);
        label->setMinimumWidth(64);
        row->addWidget(label);
    }
    for (const Button& button : buttons)
        row->addWidget(makeWideButton(owner, button), 1);
    column.addLayout(row);
}

/// One a line, by the names that the sliders have.
QString changeList(const Changes& changes)
{
    QStringList lines;
    for (const Change& change : changes) {
        const ParamSpec& spec = paramSpec(change.key);
        // The picture shows regions better than their coordinates would.
        const QString value = spec.group == ParamGroup::Measure ? "amended" : toQt(change.value);
        lines << toQt(spec.label) + " → " + (change.value.empty() ? "none" : value);
    }
    return lines.join('\n');
}

QString counts(const Explanation& answer)
{
    return QString("The count goes from %1 to %2.").arg(answer.countBefore).arg(answer.countAfter);
}

QString tallyText(const QString& when, const Tally& tally)
{
    return QString("%1: %2 of %3 wanted, %4 unwanted").arg(when).arg(tally.hits).arg(tally.wanted).arg(tally.strays);
}

} // namespace

TuningPanel::TuningPanel()
    : m_answer(makeParagraph("answer", "card"))
    , m_remedy(makeParagraph("remedy", nullptr))
    , m_marks(makeParagraph("mark-summary", "muted"))
    , m_scores(makeParagraph("tuning-scores", "heading"))
    , m_outcome(makeParagraph("tuning-outcome", "card"))
    , m_busy(new QWidget)
    , m_work(makeLabel())
    , m_progress(new QProgressBar)
{
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
}

void TuningPanel::placeActions(const QObject& owner)
{
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 2, 12, 8);
    addAsking(*column, owner);
    column->addSpacing(12);
    addMarking(*column, owner);
    addTuning(*column, owner);
    column->addStretch();
    scroller->setWidget(content);

    // Outside the scrolled part, so that a search can always be seen and stopped.
    auto* busy = new QHBoxLayout(m_busy);
    busy->setContentsMargins(12, 4, 12, 6);
    busy->addWidget(m_work);
    busy->addWidget(m_progress, 1);
    busy->addWidget(makeWideButton(owner, {"cancel-search", "Cancel"}));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(scroller);
    layout->addWidget(m_busy);
    clearAnswer();
    clearTuning();
    hideProgress();
}

void TuningPanel::addAsking(QVBoxLayout& column, const QObject& owner)
{
    column.addWidget(makeParagraph("", "muted", "Draw a shape that was missed, to learn why."));
    addRow(column, owner, "Missed", {{"ask-circle", "Circle", "draw-circle"}, {"ask-line", "Line", "draw-line"}});
    m_apply = makeWideButton(owner, {"apply-answer", "Apply the change", nullptr, "primary"});
    column.addWidget(m_answer);
    column.addWidget(m_remedy);
    column.addWidget(m_apply);
}

void TuningPanel::addMarking(QVBoxLayout& column, const QObject& owner)
{
    column.addWidget(makeLabel("By example", "heading"));
    addRow(column, owner, {}, {{"more-like-this", "More like this", "more-like-this"}});
    addRow(column, owner, "Wanted",
           {{"want", "Click", "select"}, {"want-circle", "Circle", "draw-circle"}, {"want-line", "Line", "draw-line"}});
    addRow(column, owner, "Unwanted",
           {{"shun", "Click", "select"}, {"shun-circle", "Circle", "draw-circle"}, {"shun-line", "Line", "draw-line"}});

    const auto* complete = owner.findChild<QAction*>("marks-complete");
    auto* box = new QCheckBox(complete->iconText());
    box->setToolTip(complete->toolTip());
    connect(complete, &QAction::toggled, box, &QCheckBox::setChecked);
    connect(box, &QCheckBox::clicked, complete, &QAction::trigger);
    column.addWidget(box);
    column.addWidget(m_marks);
    addRow(column, owner, {}, {{"load-labels", "Load…"}, {"save-labels", "Save…"}, {"clear-marks", "Clear"}});
}

void TuningPanel::addTuning(QVBoxLayout& column, const QObject& owner)
{
    addRow(column, owner, {}, {{"start-tuning", "Find the best parameters", nullptr, "primary"}});
    column.addWidget(m_scores);
    column.addWidget(m_outcome);
}

void TuningPanel::showAnswer(const Explanation& answer)
{
    QStringList sentences;
    for (const Cause& cause : answer.causes)
        sentences << "Lost in the " + toQt(cause.stage) + " stage: " + toQt(cause.reason) + ".";
    if (answer.verdict == Explanation::Verdict::Found)
        sentences << "Not missed: it is found as " + toQt(answer.detection) + ".";
    if (answer.verdict == Explanation::Verdict::OutOfReach)
        sentences << "No change that was tried finds it. If the drawing is off the outline, draw it again.";
    const bool isCurable = answer.verdict == Explanation::Verdict::Curable;
    setParagraph(*m_answer, sentences.join("\n\n"));
    setParagraph(*m_remedy, isCurable ? changeList(answer.changes) + "\n" + counts(answer) : QString());
    m_apply->setVisible(isCurable);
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
    m_marks->setText(frames == 0 ? "Nothing is marked yet. Marks may lie on several frames or pictures." : counted);
}

void TuningPanel::showTuning(const Tuning& tuning, const Changes& changes)
{
    setParagraph(*m_scores, QString("F1 %1 → %2").arg(tuning.before.f1(), 0, 'f', 2).arg(tuning.after.f1(), 0, 'f', 2));
    setParagraph(*m_outcome, tallyText("Before", tuning.before) + "\n" + tallyText("After", tuning.after) + "\n\n" +
                                 (changes.empty() ? "No better parameters were found." : changeList(changes)));
}

void TuningPanel::clearTuning()
{
    setParagraph(*m_scores, {});
    setParagraph(*m_outcome, {});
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
