#include "ui/canvas/pane.h"

#include "ui/canvas/viewport.h"
#include "ui/overlay/overlay_painter.h"

#include <span>

namespace houghscope {

Size PaneRequest::pictureSize(Size frame, Size stage) const
{
    const QSize shown = shownSize(contentSize(view.stage, view.isRectified ? stage : frame, box), box, scale);
    return {std::min(shown.width(), stage.width), std::min(shown.height(), stage.height)};
}

QTransform Pane::toWidget() const
{
    return warp * pictureTransform(shown, target);
}

Point Pane::pointAt(QPointF position) const
{
    const QPointF point = toWidget().inverted().map(position);
    return {point.x(), point.y()};
}

bool CanvasPoint::isOnPicture() const
{
    return point.x >= -0.5 && point.y >= -0.5 && point.x < pane.space.width - 0.5 && point.y < pane.space.height - 0.5;
}

QSize contentSize(Stage stage, Size frame, QSize box)
{
    return coversFrame(stage) ? QSize(frame.width, frame.height) : box;
}

std::vector<Pane> layOutPanes(const std::vector<StageView>& views, QSizeF canvas, double weight)
{
    const int count = static_cast<int>(views.size());
    const int columns = std::clamp(count, 1, canvas.width() > 2 * canvas.height() || count > 9 ? 4 : 3);
    const int rows = (count + columns - 1) / columns;
    // Small multiples have no room for larger text.
    weight = count > 2 ? 1 : weight;

    std::vector<Pane> panes;
    for (int row = 0; row < rows; ++row) {
        // The later rows, which have the votes, are the ones with fewer and wider cells.
        const int across = count / rows + (row < count % rows ? 1 : 0);
        const QSizeF cell(canvas.width() / across, canvas.height() / rows);
        // A row's panes leave the same room, so that their pictures are the same size.
        QMarginsF margins;
        if (std::ranges::any_of(std::span(views).subspan(panes.size(), across), isVotes, &StageView::stage))
            margins = {44, 24, 8, 20};
        else if (count > 1)
            margins = {4, 24, 4, 4};
        for (int column = 0; column < across; ++column) {
            Pane& pane = panes.emplace_back();
            pane.view = views[panes.size() - 1];
            pane.weight = weight;
            pane.cell = QRectF(QPointF(column * cell.width(), row * cell.height()), cell);
            pane.box = pane.cell - margins * weight;
            pane.box.setSize(pane.box.size().expandedTo({2, 2}));
        }
    }
    return panes;
}

} // namespace houghscope
