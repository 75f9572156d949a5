#include "app/window/lesson/vote_player.h"

#include "app/window/findings.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/vote_marks.h"
#include "ui/panels/view_bar.h"
#include "ui/panels/vote_bar.h"

#include <QAction>
#include <QSlider>

namespace houghscope {

using namespace std::chrono_literals;

VotePlayer::VotePlayer(const Workspace& workspace, ViewBar& views, VoteBar& bar)
    : m_workspace(workspace)
    , m_views(views)
    , m_bar(bar)
{
    m_ticker.setInterval(25ms);
    m_ticker.callOnTimeout(this, &VotePlayer::advance);
    connect(&bar.replay(), &QAction::triggered, this, [this](bool on) {
        if (!on)
            return;
        if (m_bar.isHidden())
            showVotes(&VoteSpace::hasLoci);
        play(m_bar.replay(), m_bar.progress(), 0, m_bar.progress().maximum());
    });
    connect(&bar.sweep(), &QAction::triggered, this, [this](bool on) {
        if (!on)
            return;
        showVotes(&VoteSpace::hasRadius);
        m_bar.progress().setValue(m_bar.progress().maximum());
        play(m_bar.sweep(), m_bar.radius(), m_bar.radius().minimum() + 1, lastRadiusToSweep());
    });
    connect(&bar.wholeCurves(), &QAction::triggered, this, [this] {
        if (m_bar.isHidden())
            showVotes(&VoteSpace::hasLoci);
    });
    connect(&bar.progress(), &QSlider::sliderPressed, this, [this] { m_bar.replay().setChecked(false); });
    connect(&bar.radius(), &QSlider::sliderPressed, this, [this] { m_bar.sweep().setChecked(false); });
    connect(&workspace.session, &Session::sourceChanged, this, [this] {
        m_bar.replay().setChecked(false);
        m_bar.sweep().setChecked(false);
        m_bar.progress().setValue(m_bar.progress().maximum());
    });
    workspace.canvas.addLayer([&canvas = workspace.canvas](QPainter& painter, const Pane& pane) {
        if (!isVotes(pane.view.stage))
            paintScanLine(painter, pane, canvas.panes().back().view.rowsVoted);
    });
}

void VotePlayer::showVotes(Ability ability)
{
    const auto rank = [&](const StageSpec& spec) {
        const VoteSpace* space = voteSpaceOf(spec.stage);
        return std::tuple(space && (space->*ability)(), spec.stage == m_views.stage(),
                          spec.kind && spec.kind->isSought(m_workspace.session.request().params));
    };
    m_views.showBesideSource(std::ranges::max(stageTable(), {}, rank).stage);
    m_workspace.session.player().setPlaying(false);
}

void VotePlayer::play(QAction& action, QSlider& slider, int first, int last)
{
    constexpr double seconds = 8;
    m_workspace.session.player().setPlaying(false);
    m_bar.replay().setChecked(&action == &m_bar.replay());
    m_bar.sweep().setChecked(&action == &m_bar.sweep());
    if (slider.value() < first || slider.value() >= last)
        slider.setValue(first);
    m_run = {&action, &slider, slider.value(), last, std::max(last - first, 1) / seconds};
    m_clock.start();
    m_ticker.start();
}

void VotePlayer::advance()
{
    if (!m_run.action->isChecked() || m_run.slider->value() >= m_run.to) {
        m_run.action->setChecked(false);
        m_ticker.stop();
    } else if (m_workspace.session.isIdle()) {
        const double passed = m_run.perSecond * static_cast<double>(m_clock.elapsed()) / 1000;
        m_run.slider->setValue(std::min(m_run.from + static_cast<int>(passed), m_run.to));
    }
}

/// A little beyond the largest shape that has a peak, since nothing more would come into focus.
int VotePlayer::lastRadiusToSweep() const
{
    const Kind& kind = *stageSpec(m_views.stage()).kind;
    const Size frame = m_workspace.findings.overlay().frame;
    double largest = 0;
    for (const Detection& detection : m_workspace.findings.detections()) {
        if (detection.id.kind == kind.index())
            largest = std::max(largest, kind.sizeOf(detection.shape, Scale({})) / 2);
    }
    const int last = largest > 0 ? qCeil(1.15 * largest) : std::min(frame.width, frame.height) / 2;
    return std::min(last, m_bar.radius().maximum());
}

} // namespace houghscope
