#pragma once

#include "app/window/workspace.h"
#include "core/frame.h"
#include "core/views.h"

#include <QObject>
#include <QTimer>

class QAction;
class QPainter;

namespace houghscope {

struct CanvasPoint;
class LinkedViews;
struct Pane;
class ToolControls;
class VoteBar;
class VotePlayer;

/// Points whose sinusoids or rings stay on the accumulator, with their best crossing: edge pixels of a picture, or
/// any points of the sketch pad.
class PinnedVoters : public QObject {
public:
    PinnedVoters(const Workspace& workspace, ToolControls& tools, const LinkedViews& linked, VotePlayer& player,
                 VoteBar& bar);

    /// Replaces them. They go when the frame does.
    void pin(const std::vector<EdgePoint>& voters);

    bool isOnPad() const;

private:
    void openPad();

    void offerRings();
    void touch(const CanvasPoint& at, bool starts);
    void takeBack();
    void changed();
    /// On the pad the detector finds nothing, and the crossings are what counts.
    void showCount();
    const std::vector<Crossing>& crossings();
    void paint(QPainter& painter, const Pane& pane);

    Workspace m_workspace;
    const LinkedViews& m_linked;
    VoteBar& m_bar;
    QAction* m_takeBack;
    /// A click gives a stroke of one point.
    std::vector<std::vector<EdgePoint>> m_strokes;
    bool m_isStroking = false;
    std::pair<std::string, std::int64_t> m_frame;
    std::optional<std::tuple<StageView, Size, Params>> m_crossingInputs;
    std::vector<Crossing> m_crossings;
    QTimer m_counting;
};

} // namespace houghscope
