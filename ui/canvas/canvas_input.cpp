#include "ui/canvas/canvas_input.h"

#include "core/geometry.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/overlay_painter.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace houghscope {
namespace {

/// On the screen: a smaller movement is a click, and closer points are one.
constexpr double slack = 5;

bool isOnFrame(const std::optional<CanvasPoint>& at)
{
    return at && at->pane.showsFrame();
}

} // namespace

CanvasInput::CanvasInput(Canvas& canvas)
    : m_canvas(canvas)
{
    canvas.setMouseTracking(true);
    canvas.setFocusPolicy(Qt::StrongFocus);
    canvas.installEventFilter(this);
    canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
}

void CanvasInput::pick(Pick picked, Qt::CursorShape cursor)
{
    putDown();
    m_picked = std::move(picked);
    m_sketch.reset();
    m_brush = {};
    m_toolCursor = cursor;
    m_canvas.setCursor(cursor);
    m_canvas.updateLayers();
}

void CanvasInput::draw(const Sketch& sketch, Drawn drawn, Pick clicked)
{
    pick(std::move(clicked), Qt::CrossCursor);
    m_drawn = std::move(drawn);
    m_sketch.emplace(sketch);
}

void CanvasInput::brush(Brush brush)
{
    pick({}, Qt::CrossCursor);
    m_brush = std::move(brush);
}

void CanvasInput::addVoteGrips(GripFinder finder)
{
    m_voteGripFinders.push_back(std::move(finder));
}

void CanvasInput::addGrips(GripFinder finder)
{
    m_gripFinders.push_back(std::move(finder));
}

std::optional<CanvasPoint> CanvasInput::cursor() const
{
    const auto point = m_position ? m_canvas.pointAt(*m_position) : std::nullopt;
    return point && point->isOnPicture() && point->pane.box.contains(m_position.value_or(QPointF())) ? point
                                                                                                     : std::nullopt;
}

bool CanvasInput::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent*>(event)->position());
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel: {
        const auto& wheel = *static_cast<QWheelEvent*>(event);
        m_canvas.zoomAt(std::pow(1.25, wheel.angleDelta().y() / 120.0), wheel.position());
        return true;
    }
    case QEvent::KeyPress:
        return handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Leave:
        // A dialog makes the mouse leave too, and the crosshair should wait where it is.
        if (!m_showsCrosshair)
            moveCursor(std::nullopt, false);
        return false;
    default:
        return false;
    }
}

void CanvasInput::press(const QMouseEvent& event)
{
    putDown();
    const bool grips = event.button() == Qt::LeftButton && holdAt(event.position());
    const bool draws = event.button() == Qt::LeftButton && (m_sketch || m_brush) && !grips;
    m_press =
        Press{event.position(), !draws && !grips, grips, false, draws && m_sketch && m_sketch->awaitsSecondPoint()};
    const bool waits = m_press->waits;
    moveCursor(event.position(), false);
    if (draws && !waits)
        click(event.position());
}

void CanvasInput::move(QPointF position)
{
    if (m_press) {
        auto& press = *m_press;
        if (!press.dragged && QLineF(press.position, position).length() > slack) {
            press.dragged = true;
            if (press.grips)
                takeUp(press.position);
            if (press.waits && m_sketch) {
                m_sketch->clear();
                click(press.position);
            }
        }
        if (press.pans && press.dragged) {
            m_canvas.setCursor(Qt::ClosedHandCursor);
            m_canvas.pan(position - m_position.value_or(position), press.position);
        }
        if (m_brush && press.dragged && !press.pans && !press.grips)
            brushAlong(m_position.value_or(position), position);
    }
    moveCursor(position, false);
}

void CanvasInput::release(const QMouseEvent& event)
{
    const auto pressed = std::exchange(m_press, std::nullopt);
    putDown();
    m_canvas.setCursor(m_toolCursor);
    emit released();
    if (!pressed || event.button() != Qt::LeftButton)
        return;
    const QPointF inside(std::clamp<double>(event.position().x(), 0, m_canvas.width()),
                         std::clamp<double>(event.position().y(), 0, m_canvas.height()));
    if (const Pick clicked = m_picked; clicked && m_sketch && m_sketch->awaitsSecondPoint() && !pressed->dragged) {
        m_sketch->clear();
        m_canvas.updateLayers();
        if (const auto at = m_canvas.pointAt(inside))
            clicked(*at);
        return;
    }
    if (pressed->dragged ? m_sketch && m_sketch->isStarted()
                         : pressed->grips || pressed->waits || (pressed->pans && !m_sketch))
        click(inside);
}

bool CanvasInput::handleKey(const QKeyEvent& event)
{
    switch (event.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        nudge({event.key() == Qt::Key_Left ? -1.0 : 1.0, 0}, event.modifiers());
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
        nudge({0, event.key() == Qt::Key_Up ? -1.0 : 1.0}, event.modifiers());
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_hold)
            putDown();
        else if (const std::optional<QPointF> at = m_position; at && !(isOnFrame(m_canvas.pointAt(*at)) && takeUp(*at)))
            click(*at);
        emit released();
        return true;
    case Qt::Key_Escape:
        if (m_hold)
            m_hold->grip.move({});
        else if (m_sketch && m_sketch->isStarted())
            m_sketch->clear();
        else
            emit dismissed();
        moveCursor(std::nullopt, false);
        return true;
    default:
        return false;
    }
}

void CanvasInput::nudge(QPointF direction, Qt::KeyboardModifiers modifiers)
{
    if (m_canvas.panes().empty())
        return;
    const QPointF from = m_position.value_or(m_canvas.panes().front().box.center());
    const QPointF to = from + direction * (modifiers.testFlag(Qt::ShiftModifier) ? 1 : 10);
    if (modifiers.testFlag(Qt::ControlModifier))
        m_canvas.pan(-60 * direction, from);
    else if (QRectF(m_canvas.rect()).contains(to))
        moveCursor(to, true);
}

void CanvasInput::moveCursor(std::optional<QPointF> position, bool byKeys)
{
    m_position = position;
    if (!position) {
        putDown();
    } else if (m_hold) {
        // The pane may have been zoomed or panned meanwhile.
        const auto& panes = m_canvas.panes();
        if (const auto pane = std::ranges::find(panes, m_hold->from.pane.view, &Pane::view); pane != panes.end())
            m_hold->grip.move(pane->pointAt(*position) - m_hold->from.point);
    } else if (!m_press) {
        const auto hold = holdAt(*position);
        m_canvas.setCursor(hold ? hold->grip.cursor : m_toolCursor);
    }
    if (std::exchange(m_showsCrosshair, byKeys) || byKeys || m_sketch)
        m_canvas.updateLayers();
    emit cursorMoved();
}

void CanvasInput::click(QPointF position)
{
    const auto at = m_canvas.pointAt(position);
    if (!at)
        return;
    // The callbacks are copied, since they may take up another tool.
    if (m_brush) {
        if (at->pane.showsFrame())
            m_brush(*at, true);
    } else if (!m_sketch) {
        if (const Pick picked = m_picked)
            picked(*at);
    } else if (at->pane.showsFrame()) {
        m_canvas.updateLayers();
        if (const auto points = m_sketch->add(at->point, slack / at->pane.scale())) {
            const Drawn drawn = m_drawn;
            m_press.reset();
            drawn(*points);
        }
    }
}

void CanvasInput::brushAlong(QPointF from, QPointF to)
{
    // A quick hand moves far between two events.
    const QLineF way(from, to);
    const int steps = static_cast<int>(way.length() / 2) + 1;
    for (int step = 1; step <= steps; ++step) {
        if (const auto at = m_canvas.pointAt(way.pointAt(1.0 * step / steps)); at && at->pane.showsFrame())
            m_brush(*at, false);
    }
}

std::optional<CanvasInput::Hold> CanvasInput::holdAt(QPointF position) const
{
    const auto at = m_canvas.pointAt(position);
    if (!at || (m_sketch && m_sketch->isStarted()))
        return std::nullopt;
    for (const GripFinder& find : at->pane.showsFrame() ? m_gripFinders : m_voteGripFinders) {
        if (const auto grip = find(*at))
            return Hold{*grip, *at};
    }
    return std::nullopt;
}

bool CanvasInput::takeUp(QPointF position)
{
    m_hold = holdAt(position);
    if (m_hold)
        emit held(true);
    return m_hold.has_value();
}

void CanvasInput::putDown()
{
    if (std::exchange(m_hold, std::nullopt))
        emit held(false);
}

void CanvasInput::paint(QPainter& painter, const Pane& pane) const
{
    painter.setClipRect(pane.box);
    const auto at = m_position ? m_canvas.pointAt(*m_position) : std::nullopt;
    if (m_sketch && pane.showsFrame())
        m_sketch->paint(painter, pane, at && at->pane.showsFrame() ? std::optional(at->point) : std::nullopt);
    if (!m_showsCrosshair || !m_position)
        return;
    QPainterPath cross;
    for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
        cross.moveTo(*m_position + 3 * arm);
        cross.lineTo(*m_position + 12 * arm);
    }
    strokeWithRim(painter, cross, Qt::white, 1.2);
}

} // namespace houghscope
