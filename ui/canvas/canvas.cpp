#include "ui/canvas/canvas.h"

#include "ui/present/surface.h"
#include "ui/theme.h"

#include <QEvent>
#include <QPainter>

namespace houghscope {

Canvas::Canvas(bool usesOpenGl)
    : m_surface(usesOpenGl ? makeGlSurface(*this) : makeRasterSurface(*this))
    , m_glass(new QWidget(this))
{
    setAccessibleName("Picture");
    setMinimumSize(240, 160);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_surface->widget().setAttribute(Qt::WA_TransparentForMouseEvents);
    m_glass->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_glass->installEventFilter(this);
}

Canvas::~Canvas() = default;

void Canvas::setViews(std::vector<StageView> views)
{
    m_views = std::move(views);
    updateRequests();
}

void Canvas::setPictures(std::vector<PanePicture> pictures, Size frame)
{
    m_pictures = std::move(pictures);
    if (std::exchange(m_frame, frame) != frame) {
        m_frameViewport.fit();
        m_votesViewport.fit();
    }
    arrange();
}

void Canvas::setPlaceholder(Placeholder placeholder)
{
    m_placeholder = std::move(placeholder);
    updateLayers();
}

void Canvas::addLayer(Layer layer)
{
    m_layers.push_back(std::move(layer));
}

void Canvas::updateLayers()
{
    m_glass->update();
}

std::optional<CanvasPoint> Canvas::pointAt(QPointF position) const
{
    const Pane* pane = paneAt(position);
    if (!pane)
        return std::nullopt;
    return CanvasPoint{*pane, pane->pointAt(position)};
}

double Canvas::zoom() const
{
    return m_panes.empty() ? 1 : m_panes.front().scale() * devicePixelRatioF();
}

void Canvas::fit()
{
    m_frameViewport.fit();
    m_votesViewport.fit();
    arrange();
}

void Canvas::showActualSize()
{
    if (m_panes.empty() || !m_panes.front().showsFrame())
        return;
    const QRect box = toDevice(m_panes.front().box);
    m_frameViewport.zoomTo(1, QRectF(box).center(), content(m_panes.front()), box);
    arrange();
}

void Canvas::zoomBy(double factor)
{
    if (!m_panes.empty())
        zoomAt(factor, m_panes.front().box.center());
}

void Canvas::zoomAt(double factor, QPointF anchor)
{
    const Pane* pane = paneAt(anchor);
    if (!pane)
        return;
    const QRect box = toDevice(pane->box);
    Viewport& moved = viewport(*pane);
    moved.zoomTo(moved.scale(content(*pane), box.size()) * factor, anchor * devicePixelRatioF(), content(*pane), box);
    arrange();
}

void Canvas::pan(QPointF offset, QPointF anchor)
{
    const Pane* pane = paneAt(anchor);
    if (!pane)
        return;
    viewport(*pane).pan(offset * devicePixelRatioF(), content(*pane), toDevice(pane->box));
    arrange();
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_surface->widget().setGeometry(rect());
    m_glass->setGeometry(rect());
    arrange();
}

bool Canvas::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Moving to a screen of another scale changes the device pixels without a resize.
    if (event->type() == QEvent::ScreenChangeInternal)
        arrange();
    if (event->type() != QEvent::Paint)
        return false;
    paintLayers();
    return true;
}

const Pane* Canvas::paneAt(QPointF position) const
{
    const auto found = std::ranges::find_if(m_panes, [&](const Pane& pane) { return pane.cell.contains(position); });
    return found == m_panes.end() ? nullptr : &*found;
}

Viewport& Canvas::viewport(const Pane& pane)
{
    return pane.showsFrame() ? m_frameViewport : m_votesViewport;
}

QRect Canvas::toDevice(const QRectF& rect) const
{
    const double ratio = devicePixelRatioF();
    return {(rect.topLeft() * ratio).toPoint(), (rect.size() * ratio).toSize()};
}

QSize Canvas::content(const Pane& pane) const
{
    return contentSize(pane.view.stage, pane.shown, toDevice(pane.box).size());
}

double Canvas::weight() const
{
    return window()->isFullScreen() ? std::max(1.5, window()->height() / 480.0) : 1;
}

void Canvas::arrange()
{
    std::vector<StageView> shown(m_pictures.size());
    std::ranges::transform(m_pictures, shown.begin(), &PanePicture::view);
    m_panes = layOutPanes(shown, size(), weight());

    const double ratio = devicePixelRatioF();
    std::vector<Placement> placements;
    for (std::size_t i = 0; i < m_panes.size(); ++i) {
        Pane& pane = m_panes[i];
        const QRect box = toDevice(pane.box);
        pane.space = pane.showsFrame() ? m_frame : m_pictures[i].stageSize;
        pane.shown = pane.view.isRectified ? m_pictures[i].stageSize : pane.space;
        pane.frame = m_frame;
        pane.warp = m_pictures[i].warp;
        const QRect target = viewport(pane).place(content(pane), box);
        pane.target = QRectF(QPointF(target.topLeft()) / ratio, QSizeF(target.size()) / ratio);
        placements.push_back({m_pictures[i].picture, target, box});
    }
    m_surface->place(std::move(placements));
    updateLayers();
    updateRequests();
    emit arranged();
}

void Canvas::updateRequests()
{
    std::vector<PaneRequest> requests;
    for (const Pane& pane : layOutPanes(m_views, size(), weight()))
        requests.push_back({pane.view, toDevice(pane.box).size(), viewport(pane).chosenScale()});
    if (requests == m_requests)
        return;
    m_requests = std::move(requests);
    emit requestsChanged();
}

void Canvas::paintLayers()
{
    QPainter painter(m_glass);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::muted);
    if (m_panes.empty())
        m_placeholder.paint(painter, rect());
    for (const Pane& pane : m_panes) {
        for (const Layer& layer : m_layers) {
            painter.save();
            painter.setClipRect((pane.box & pane.target).toRect());
            layer(painter, pane);
            painter.restore();
        }
    }
}

} // namespace houghscope
