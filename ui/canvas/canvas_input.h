#pragma once

#include "ui/canvas/sketch.h"

#include <QObject>

#include <functional>

class QKeyEvent;
class QMouseEvent;

namespace houghscope {

class Canvas;

/// The mouse and keyboard on the canvas: zooming, panning, pointing, and whatever tool is in hand. The arrow keys move
/// a crosshair and Enter clicks there, so every tool works without a mouse.
class CanvasInput : public QObject {
    Q_OBJECT

public:
    using Pick = std::function<void(const CanvasPoint&)>;
    using Drawn = std::function<void(const std::vector<Point>&)>;
    /// Gets each place that the mouse is drawn over, and whether it starts a stroke.
    using Brush = std::function<void(const CanvasPoint&, bool starts)>;

    /// Something on the picture that can be dragged.
    struct Grip {
        Qt::CursorShape cursor;
        std::function<void(Point offset)> move; ///< From where it was taken, in the frame's pixels.
    };
    using GripFinder = std::function<std::optional<Grip>(const CanvasPoint&)>;

    explicit CanvasInput(Canvas& canvas);

    /// Takes up a tool that gets each click; a drag pans.
    void pick(Pick picked, Qt::CursorShape cursor);
    /// Takes up a tool that draws figures in the frame's coordinates, by dragging or by clicking point after point.
    /// With `clicked`, the mouse only drags them, and a click goes there instead.
    void draw(const Sketch& sketch, Drawn drawn, Pick clicked = {});
    /// Takes up a tool that draws freehand in the frame's coordinates.
    void brush(Brush brush);

    /// A drag that starts on a grip moves it, whatever the tool. Enter takes a grip up and puts it down.
    void addGrips(GripFinder finder);
    /// The same for the mouse on an accumulator with axes of its own, in whose cells the grip moves.
    void addVoteGrips(GripFinder finder);

    /// Where the mouse or the crosshair is, if it is on a picture.
    std::optional<CanvasPoint> cursor() const;

signals:
    void cursorMoved();
    /// Escape was pressed with no figure begun.
    void dismissed();
    /// A stroke of the brush has ended.
    void released();
    /// A grip has been taken up or put down.
    void held(bool down);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Press {
        QPointF position;
        bool pans = false;
        bool grips = false;
        bool dragged = false;
        bool waits = false; ///< A click completes the figure, and a drag starts it anew.
    };

    struct Hold {
        Grip grip;
        CanvasPoint from;
    };

    void press(const QMouseEvent& event);
    void move(QPointF position);
    void release(const QMouseEvent& event);
    bool handleKey(const QKeyEvent& event);
    void nudge(QPointF direction, Qt::KeyboardModifiers modifiers);
    void moveCursor(std::optional<QPointF> position, bool byKeys);
    void click(QPointF position);
    void brushAlong(QPointF from, QPointF to);
    std::optional<Hold> holdAt(QPointF position) const;
    bool takeUp(QPointF position);
    void putDown();
    void paint(QPainter& painter, const Pane& pane) const;

    Canvas& m_canvas;
    Pick m_picked;
    Drawn m_drawn;
    Brush m_brush;
    std::optional<Sketch> m_sketch;
    Qt::CursorShape m_toolCursor = Qt::ArrowCursor;
    std::vector<GripFinder> m_gripFinders;
    std::vector<GripFinder> m_voteGripFinders;
    std::optional<Hold> m_hold;
    std::optional<Press> m_press;
    std::optional<QPointF> m_position;
    bool m_showsCrosshair = false;
};

} // namespace houghscope
