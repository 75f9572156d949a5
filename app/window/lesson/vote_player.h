#pragma once

#include "app/window/workspace.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

class QAction;
class QSlider;

namespace houghscope {

class ViewBar;
class VoteBar;
class VoteSpace;

/// Replays the voting and sweeps the radius, by moving the vote bar's sliders.
class VotePlayer : public QObject {
public:
    /// A question to an accumulator, such as whether it has a radius.
    using Ability = bool (VoteSpace::*)() const;

    VotePlayer(const Workspace& workspace, ViewBar& views, VoteBar& bar);

    /// Pauses the source, and shows it beside an accumulator that has the ability: the present one, if it does.
    void showVotes(Ability ability);

private:
    struct Run {
        QAction* action = nullptr;
        QSlider* slider = nullptr;
        int from = 0;
        int to = 0;
        double perSecond = 0;
    };

    void play(QAction& action, QSlider& slider, int first, int last);
    void advance();
    int lastRadiusToSweep() const;

    Workspace m_workspace;
    ViewBar& m_views;
    VoteBar& m_bar;
    Run m_run;
    QTimer m_ticker;
    QElapsedTimer m_clock;
};

} // namespace houghscope
