#pragma once

#include "app/window/measuring/point_picker.h"

namespace houghscope {

struct Overlay;

/// The tools that mark the real plane, and the marks themselves, which can be dragged.
class PlaneControls : public QObject {
public:
    PlaneControls(const Workspace& workspace, ToolControls& tools, PointPicker& picker);

private:
    void pickSide(const CanvasPoint& at);
    QString doubtAbout(const std::vector<Point>& clicks) const;
    void askForRectangle(const std::vector<Point>& corners, const QString& doubt);
    void askForPosition(Point point);
    /// Throws ParamError if the marks fix no plane.
    void setPlane(const std::vector<PlaneMark>& marks, const QString& unit);

    std::optional<CanvasInput::Grip> gripAt(const CanvasPoint& at) const;
    const std::vector<PlaneMark>& shownMarks() const;
    void tagMarks(Overlay& overlay) const;
    void paint(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    ToolControls& m_tools;
    PointPicker& m_picker;
    std::vector<Segment> m_sides;   ///< Clicked so far,
    std::vector<PlaneMark> m_known; ///< and likewise.
};

} // namespace houghscope
