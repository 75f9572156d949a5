#include "app/window/controls/near_misses.h"

#include "app/window/session/session.h"
#include "core/tuning.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/canvas_input.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/label_room.h"
#include "ui/overlay/labels.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/widgets.h"

#include <QAction>
#include <QPainter>
#include <QPainterPath>

namespace houghscope {
namespace {

std::optional<Curve> outlineOf(const Candidate& candidate, Size frame)
{
    return candidate.extent ? Curve(*candidate.extent) : kindOf(candidate.shape).outline(candidate.shape, frame);
}

/// Whether half of it runs along outlines that are drawn already. A strong rim has dozens of such variations.
bool addsLittle(const Candidate& candidate, const std::vector<Shape>& drawn, Size frame)
{
    constexpr int samples = 12;
    constexpr double nearPixels = 2;
    const std::optional<Curve> outline = outlineOf(candidate, frame);
    int covered = 0;
    for (int i = 0; outline && i < samples; ++i) {
        const Point point = pointOn(*outline, (i + 0.5) / samples).position;
        const auto isNear = [&](const Shape& shape) { return distance(shape, point) <= nearPixels; };
        covered += std::ranges::any_of(drawn, isNear) ? 1 : 0;
    }
    return 2 * covered >= samples;
}

} // namespace

QPainterPath outlinePath(const Candidate& candidate, const Result& result)
{
    if (const auto* match = std::get_if<Match>(&candidate.shape))
        return chainsPath(chainsOf(*match, result.resolved, result.frame.size));
    const std::optional<Curve> outline = outlineOf(candidate, result.frame.size);
    return outline ? curvePath(*outline) : QPainterPath();
}

NearMisses::NearMisses(const Workspace& workspace)
    : m_workspace(workspace)
    , m_action(makeAction(&workspace.window, Action::NearMisses, "Near &misses", Qt::SHIFT | Qt::Key_O,
                          "Show rejected shapes faintly; point at one to learn why"))
{
    m_action->setCheckable(true);
    connect(m_action, &QAction::toggled, this, &NearMisses::choose);
    connect(m_action, &QAction::toggled, &workspace.canvas, &Canvas::updateLayers);
    connect(&workspace.session, &Session::analysed, this, &NearMisses::choose);
    connect(&workspace.input, &CanvasInput::cursorMoved, this, &NearMisses::follow);
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
}

void NearMisses::choose()
{
    // More would hide the picture.
    constexpr std::size_t maximum = 40;
    constexpr std::size_t maxConsidered = 300;
    m_shown.clear();
    if (m_action->isChecked() && m_workspace.session.analysis()) {
        const Result& result = m_workspace.session.analysis()->result;
        std::vector<Candidate> rejected = result.rejected;
        std::ranges::stable_sort(rejected, std::greater{}, &Candidate::significance);
        rejected.resize(std::min(rejected.size(), maxConsidered));
        std::vector<Shape> drawn(std::min(result.kept.size(), maxConsidered));
        std::ranges::transform(std::span(result.kept).first(drawn.size()), drawn.begin(), &Candidate::shape);
        for (const Candidate& candidate : rejected) {
            const auto isSame = [&](const Candidate& other) {
                return isSameShape(candidate.shape, other.shape, result.frame.size);
            };
            if (m_shown.size() < maximum && std::ranges::none_of(result.kept, isSame) &&
                std::ranges::none_of(m_shown, isSame) && !addsLittle(candidate, drawn, result.frame.size)) {
                m_shown.push_back(candidate);
                drawn.push_back(candidate.shape);
            }
        }
    }
    follow();
}

void NearMisses::follow()
{
    std::optional<Candidate> hovered;
    if (const auto at = m_workspace.input.cursor(); at && at->pane.showsFrame() && !m_shown.empty()) {
        const auto gap = [&](const Candidate& candidate) { return distance(candidate.shape, at->point); };
        if (const Candidate nearest = std::ranges::min(m_shown, {}, gap); gap(nearest) <= at->tolerance())
            hovered = nearest;
    }
    if (std::exchange(m_hovered, hovered) != hovered)
        m_workspace.canvas.updateLayers();
}

void NearMisses::paint(QPainter& painter, const Pane& pane) const
{
    if (m_shown.empty() || !pane.showsFrame())
        return;
    const Result& result = m_workspace.session.analysis()->result;
    for (const Candidate& candidate : m_shown) {
        // A shadow, so that the dots show on their own colour.
        const QPainterPath path = pane.toWidget().map(outlinePath(candidate, result));
        painter.strokePath(path, QPen(QColor(0, 0, 0, candidate == m_hovered ? 220 : 90), 2.5 * pane.weight));
        painter.strokePath(path, QPen(shapeColor(candidate.shape), 1.5 * pane.weight, Qt::DotLine));
    }
    const auto at = m_workspace.input.cursor();
    if (!m_hovered || !m_hovered->rejection || !at || at->pane.view != pane.view)
        return;
    const QString reason = withLabels(toQt(rejectionText(*m_hovered->rejection, result.resolved)));
    const QPointF above = pane.toWidget().map(toQt(at->point)) - QPointF(0, 18 * pane.weight);
    const QRectF plate = LabelRoom(pane.cell, pane.weight).keptInside(labelPlate(painter, above, reason, pane.weight));
    painter.setClipRect(pane.cell);
    paintLabel(painter, plate.center(), reason, shapeColor(m_hovered->shape), pane.weight);
}

} // namespace houghscope
