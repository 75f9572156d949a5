#pragma once

#include "core/views.h"
#include "ui/present/picture.h"

#include <QTransform>

namespace houghscope {

/// What a pane of the canvas wants drawn.
struct PaneRequest {
    StageView view;
    QSize box; ///< In device pixels.
    std::optional<double> scale;

    /// No larger than the screen needs, so that the pipeline does the reducing, nor than the stage is.
    Size pictureSize(Size frame, Size stage) const;
    bool operator==(const PaneRequest&) const = default;
};

struct PanePicture {
    StageView view;
    Size stageSize;
    std::shared_ptr<const Picture> picture;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    QTransform warp = {}; ///< From the frame's pixels to a rectified view's.
};

/// Where a stage lies on the canvas, in the widget's coordinates.
struct Pane {
    StageView view;
    Size space;         ///< What its points are counted in: the frame's pixels, or the line accumulator's cells.
    QRectF cell;        ///< With the caption and axes.
    QRectF box;         ///< Where the picture may show.
    QRectF target;      ///< The whole picture, which may reach beyond the box.
    Size shown = space; ///< What fills `target`: `space`, unless the view is rectified,
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    QTransform warp = {}; ///< and then this leads from one to the other.
    Size frame = space;
    double weight = 1; ///< Scales pens and text, so that full screen reads from afar.

    bool showsFrame() const { return coversFrame(view.stage); }
    VoteView votes(const Params& resolved) const { return {view, space, frame, resolved}; }
    QTransform toWidget() const;
    Point pointAt(QPointF position) const;
    /// The widget's pixels for each unit across.
    double scale() const { return target.width() / shown.width; }
};

/// How far from an outline, a peak or a handle a click may land, on the screen.
inline constexpr double clickTolerance = 7;

/// A place on a pane.
struct CanvasPoint {
    Pane pane;
    Point point;

    bool isOnPicture() const;
    /// clickTolerance in the pane's own units.
    double tolerance() const { return clickTolerance / pane.scale(); }
};

/// What a stage is stretched from: the frame, except that the line accumulator fills its box.
QSize contentSize(Stage stage, Size frame, QSize box);

/// Divides the canvas between the views, leaving no cell empty. Only `view`, `cell`, `box` and `weight` are filled in.
std::vector<Pane> layOutPanes(const std::vector<StageView>& views, QSizeF canvas, double weight);

} // namespace houghscope
