#pragma once

#include "ui/canvas/pane.h"
#include "ui/canvas/placeholder.h"
#include "ui/canvas/viewport.h"

#include <QWidget>

#include <functional>

namespace houghscope {

class Surface;

/// Shows stages in panes that zoom together, with layers painted over them. CanvasInput drives it.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// Called for each pane, with an anti-aliasing painter that is clipped to its picture.
    using Layer = std::function<void(QPainter&, const Pane&)>;

    explicit Canvas(bool usesOpenGl);
    ~Canvas() override;

    /// Asks for these views; the panes change once their pictures come.
    void setViews(std::vector<StageView> views);
    const std::vector<PaneRequest>& requests() const { return m_requests; }
    void setPictures(std::vector<PanePicture> pictures, Size frame);

    /// Shown until there are pictures.
    void setPlaceholder(Placeholder placeholder);
    const Placeholder& placeholder() const { return m_placeholder; }
    void addLayer(Layer layer);
    void updateLayers();

    const std::vector<Pane>& panes() const { return m_panes; }
    std::optional<CanvasPoint> pointAt(QPointF position) const;

    /// The screen's pixels for each of the frame's.
    double zoom() const;
    void fit();
    void showActualSize();
    void zoomBy(double factor);
    /// These two act on the pane at `anchor`, and those that move with it.
    void zoomAt(double factor, QPointF anchor);
    void pan(QPointF offset, QPointF anchor);

signals:
    void requestsChanged();
    /// The panes have moved or changed.
    void arranged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Pane* paneAt(QPointF position) const;
    Viewport& viewport(const Pane& pane);
    QRect toDevice(const QRectF& rect) const;
    QSize content(const Pane& pane) const;
    double weight() const;
    void arrange();
    void updateRequests();
    void paintLayers();

    std::unique_ptr<Surface> m_surface;
    QWidget* m_glass;
    std::vector<Layer> m_layers;
    Placeholder m_placeholder;

    std::vector<StageView> m_views;
    std::vector<PaneRequest> m_requests;
    std::vector<PanePicture> m_pictures;
    std::vector<Pane> m_panes;
    Size m_frame;
    Viewport m_frameViewport;
    Viewport m_votesViewport;
};

} // namespace houghscope
