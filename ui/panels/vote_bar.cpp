#include "ui/panels/vote_bar.h"

#include "core/views.h"
#include "ui/panels/slider.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QLabel>
#include <QToolButton>

namespace houghscope {

VoteBar::VoteBar()
    : m_replay(makeAction(this, Action::ReplayVotes, "&Replay the voting", Qt::Key_Z,
                          "Watch the accumulator fill as the edge pixels vote, row by row"))
    , m_sweep(makeAction(this, Action::SweepRadius, "&Sweep the radius", Qt::SHIFT | Qt::Key_Z,
                         "Run through the radii; each circle's peak comes into focus at its own"))
    , m_wholeCurves(makeAction(this, Action::WholeCurves, "&Whole curves", Qt::ALT | Qt::Key_Z,
                               "Show the textbook transform, in which each pixel votes along its whole sinusoid or "
                               "ring, whichever way its edge faces. The detections do not change"))
    , m_progress(new Slider)
    , m_radius(new Slider)
    , m_radiusText(makeLabel({}, "muted"))
    , m_afterTools(addSeparator())
{
    setObjectName("vote-bar");
    setIconSize({18, 18});
    setProperty("staysInFullScreen", true);
    m_progress->setObjectName("voting");
    m_progress->setAccessibleName("Voting");
    m_progress->setToolTip("How far down the picture the voting has come");
    m_progress->setRange(0, 200);
    m_progress->setValue(m_progress->maximum());
    m_radius->setObjectName("accumulator-radius");
    m_radius->setAccessibleName("Accumulator radius");
    m_radius->setToolTip("The radius whose votes are shown; at the far left, the best of all radii");
    m_radius->setCurved(true);
    m_radiusText->setMinimumWidth(68);
    for (Slider* slider : {m_progress, m_radius}) {
        slider->setMinimumWidth(40);
        slider->setMaximumWidth(260);
        connect(slider, &QSlider::valueChanged, this, &VoteBar::announce);
    }

    m_lociItems = {m_afterTools, addButton(m_wholeCurves, "Whole curves", false), addSeparator()};
    addButton(m_replay, "Replay", true);
    addWidget(m_progress);
    m_radiusItems = {addSeparator(), addButton(m_sweep, "Sweep", true), addWidget(m_radius), addWidget(m_radiusText)};
    connect(m_wholeCurves, &QAction::toggled, this, &VoteBar::announce);
    m_radiusText->setText("All radii");
    hide();
}

void VoteBar::setSpace(const VoteSpace* space)
{
    if (std::exchange(m_space, space) == space)
        return;
    m_replay->setChecked(false);
    m_sweep->setChecked(false);
    const QSignalBlocker quiet(m_progress);
    m_progress->setValue(m_progress->maximum());
    for (QAction* item : std::as_const(m_lociItems))
        item->setVisible(space && space->hasLoci());
    for (QAction* item : std::as_const(m_radiusItems))
        item->setVisible(space && space->hasRadius());
    setVisible(space != nullptr);
}

StageView VoteBar::refined(StageView view) const
{
    view.isCropped = !coversFrame(view.stage);
    if (!m_space || voteSpaceOf(view.stage) != m_space)
        return view;
    view.rowsVoted = 1.0 * m_progress->value() / m_progress->maximum();
    view.isUndirected = m_space->hasLoci() && m_wholeCurves->isChecked();
    if (m_space->hasRadius() && m_radius->value() > m_radius->minimum())
        view.radius = m_radius->value();
    return view;
}

void VoteBar::setRadii(int smallest, int largest)
{
    const bool all = m_radius->value() == m_radius->minimum();
    const int before = m_radius->value();
    QSignalBlocker quiet(m_radius);
    m_radius->setRange(smallest - 1, largest);
    if (all)
        m_radius->setValue(m_radius->minimum());
    quiet.unblock();
    if (!all && (m_radius->value() != before || before == m_radius->minimum()))
        announce();
}

void VoteBar::addTool(QAction* action)
{
    m_lociItems << insertWidget(m_afterTools, makeButton(action, Qt::ToolButtonTextBesideIcon));
}

QSlider& VoteBar::radius() const
{
    return *m_radius;
}

QSlider& VoteBar::progress() const
{
    return *m_progress;
}

/// The button is an item of its own, so that hiding it leaves the action's key and its place in the menu.
QAction* VoteBar::addButton(QAction* action, const QString& text, bool plays)
{
    action->setCheckable(true);
    action->setIconText(text);
    if (plays) {
        action->setIcon(icon("play"));
        connect(action, &QAction::toggled, this, [action](bool on) { action->setIcon(icon(on ? "pause" : "play")); });
    }
    return addWidget(makeButton(action, Qt::ToolButtonTextBesideIcon));
}

void VoteBar::announce()
{
    const bool all = m_radius->value() == m_radius->minimum();
    m_radiusText->setText(all ? "All radii" : QString("r = %1 px").arg(m_radius->value()));
    emit changed();
}

} // namespace houghscope
