#pragma once

#include "app/window/workspace.h"
#include "ui/overlay/overlay.h"

#include <QElapsedTimer>
#include <QImage>
#include <QObject>

#include <memory>

class QPainter;

namespace houghscope {

struct LiveAnalysis;
struct Pane;

/// While detection is slower than the source, shows the frames that it skips, with the last shapes moved on to them.
class CarriedFrames : public QObject {
public:
    explicit CarriedFrames(const Workspace& workspace);

    /// Paints a frame that is newer than the canvas's, if there is one, and returns the overlay that goes with it.
    std::optional<Overlay> paint(QPainter& painter, const Pane& pane);

private:
    bool canCarry(const Frame& frame) const;
    void takeNewest();
    void measureMotion();

    Workspace m_workspace;
    std::shared_ptr<const LiveAnalysis> m_last;
    std::vector<Point> m_velocities; ///< Of its detections, in pixels a second.
    double m_skipping = 0;           ///< The share of recent detections after which a frame was skipped.
    std::optional<Frame> m_frame;
    QImage m_image; ///< Of that frame, once it has been painted.
    QElapsedTimer m_sinceLast;
};

} // namespace houghscope
