#pragma once

#include "core/analyzer.h"
#include "core/curve.h"
#include "ui/overlay/dimensions.h"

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

    /// Leaves only these parts of a line bold.
    void keepBold(std::span<const Segment> spans);
};

/// A label that stands beside its point, wherever other labels leave room.
struct Tag {
    Point point;
    QString text;
    QColor color;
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

    void add(const Inspection& inspection, const ScaleParams& scale);
};

/// Without a label. A line is clipped to the regions, and a shape in a plane is drawn in perspective.
OverlayItem overlayItem(const Shape& shape, const Result& result);

/// What a command saves: tracked shapes have their identities and trails, and a scale adds the sizes of closed ones.
Overlay exportOverlay(const Analysis& analysis);

} // namespace houghscope
