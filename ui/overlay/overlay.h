#pragma once

#include "core/analyzer.h"
#include "core/curve.h"
#include "ui/overlay/dimensions.h"

#include <QColor>
#include <QPainterPath>
#include <QString>

#include <span>

namespace houghscope {

enum class Emphasis : std::uint8_t { Normal, Selected, Pinned, Removed };

struct OverlayItem {
    Shape shape;
    std::vector<Curve> curves; ///< What is drawn of it.
    QString label;
    std::vector<Point> trail; ///< Earlier positions, oldest first.
    Emphasis emphasis = Emphasis::Normal;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<Segment> course = {}; ///< All of a line, drawn faintly under the parts that edges support.

    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    QPainterPath outline = {};                  ///< Of a template, drawn in place of the circle that holds it.
    std::optional<QColor> color = std::nullopt; ///< Of its class.

    /// Leaves only these parts of a line bold.
    void keepBold(std::span<const Segment> spans);
};

/// A label that stands beside its point, wherever other labels leave room.
struct Tag {
    Point point;
    QString text;
    QColor color;
};

/// Something that is no detection, in the picture's coordinates.
struct Stroke {
    QPainterPath path;
    QColor color;
    bool isFaint = false;
};

/// What is drawn over a picture.
struct Overlay {
    Size frame;
    RegionParams regions;
    std::vector<OverlayItem> items;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<Dimension> dimensions = {};
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<Tag> tags = {};
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    QString verdict = {}; ///< Of an inspection, shown in a corner.
    Grade grade = Grade::None;
    // NOLINTBEGIN(readability-redundant-member-init): lets them be left out.
    std::vector<Stroke> strokes = {};
    std::vector<Tag> points = {}; ///< Each has a dot, and its text if there is room.
    QString summary = {};         ///< The counts of the classes, shown in a corner.
                                  // NOLINTEND(readability-redundant-member-init)

    void add(const Inspection& inspection, const ScaleParams& scale);
};

/// Without a label. A line is clipped to the regions, and a shape in a plane is drawn in perspective.
OverlayItem overlayItem(const Shape& shape, const Result& result);

/// The same in the colour of its class.
OverlayItem overlayItem(const Detection& detection, const Result& result);

/// Its class, or its template if there are several; otherwise empty.
QString sortOf(const Detection& detection, const Params& params);

/// Adds the counts, the axes and what was derived from the lines.
void addAnswers(Overlay& overlay, const Analysis& analysis);

/// What a command saves: tracked shapes have their identities and trails, and a scale adds the sizes of closed ones.
Overlay exportOverlay(const Analysis& analysis);

} // namespace houghscope
