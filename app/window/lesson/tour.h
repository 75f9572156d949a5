#pragma once

#include "app/window/workspace.h"
#include "core/params.h"
#include "ui/action.h"

#include <QObject>

#include <functional>

namespace houghscope {

class PinnedVoters;
class TourCard;
class ViewBar;
class VoteBar;

/// Explains the transform on the built-in scene, step by step, by working the same controls as the user does.
class Tour : public QObject {
public:
    Tour(const Workspace& workspace, TourCard& card, ViewBar& views, VoteBar& votes, PinnedVoters& pins);

    /// Does nothing if there is no tour.
    void end();

private:
    void start();
    void go(int step);
    void stageStep();
    void trigger(Action::Id action) const;
    bool showsStillScene() const;

    Workspace m_workspace;
    TourCard& m_card;
    ViewBar& m_views;
    VoteBar& m_votes;
    PinnedVoters& m_pins;
    int m_step = 0;
    bool m_awaitsScene = false;
    /// Brings back the picture, the view and the parameters from before the tour.
    std::function<void()> m_restore;
    std::optional<std::int64_t> m_frameToRestore;
};

} // namespace houghscope
