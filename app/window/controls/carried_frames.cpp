#include "app/window/controls/carried_frames.h"

#include "app/window/findings.h"
#include "app/window/frame_image.h"
#include "app/window/session/session.h"
#include "core/kind.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/to_qt.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace houghscope {
namespace {

/// A single slow frame is no reason to take the picture away from the device.
constexpr double skippingGain = 0.1;
constexpr double minSkipping = 0.15;
/// Results that come more often than this look smooth, however many frames lie between them.
constexpr std::int64_t smoothMilliseconds = 35;
/// Of the source's time. A guess from further back would mislead.
constexpr double maxSeconds = 1;

/// How far a shape has moved. A line shows no motion along itself.
std::optional<Point> shiftOf(const Shape& before, const Shape& now, Size frame)
{
    const std::optional<Curve> from = kindOf(before).outline(before, frame);
    const std::optional<Curve> to = kindOf(now).outline(now, frame);
    if (!from || !to)
        return std::nullopt;
    const auto* line = std::get_if<Segment>(&*from);
    return middleOf(*to) - (line != nullptr ? nearestOn(*line, middleOf(*to)) : middleOf(*from));
}

Point medianOf(std::vector<Point> points)
{
    const auto along = [&](double Point::* axis) {
        const auto middle = points.begin() + std::ssize(points) / 2;
        std::ranges::nth_element(points, middle, {}, axis);
        return (*middle).*axis;
    };
    return points.empty() ? Point() : Point{along(&Point::x), along(&Point::y)};
}

void translate(OverlayItem& item, Point by)
{
    const Homography shift = Homography::similarity(1, 0, by);
    item.shape = kindOf(item.shape).mapped(item.shape, shift);
    for (Curve& curve : item.curves)
        curve = projected(curve, shift);
    for (Segment& part : item.course)
        part = {part.from + by, part.to + by};
    item.outline.translate(toQt(by));
}

} // namespace

CarriedFrames::CarriedFrames(const Workspace& workspace)
    : m_workspace(workspace)
{
    m_sinceLast.start();
    connect(&workspace.session, &Session::fed, this, &CarriedFrames::takeNewest);
    connect(&workspace.session, &Session::analysed, this, &CarriedFrames::measureMotion);
}

bool CarriedFrames::canCarry(const Frame& frame) const
{
    const std::vector<Pane>& panes = m_workspace.canvas.panes();
    if (!m_last || panes.size() != 1 || panes[0].view.stage != Stage::Source || panes[0].view.isRectified)
        return false;
    const Result& result = m_last->result;
    const double ahead = frame.timeSeconds - result.frame.timeSeconds;
    return m_workspace.session.isPlaying() && (m_last->extras.steadiness || result.params.track) &&
           m_workspace.findings.overlay().verdict.isEmpty() && !result.resolved.lens.model &&
           frame.source == result.frame.source && frame.size == result.frame.size && ahead > 0 && ahead < maxSeconds;
}

void CarriedFrames::takeNewest()
{
    const std::optional<Frame> frame = m_workspace.session.newestFrame();
    if (!frame || m_skipping < minSkipping || !canCarry(*frame) || (m_frame && m_frame->index == frame->index))
        return;
    m_frame = frame;
    m_image = {};
    m_workspace.canvas.updateLayers();
}

void CarriedFrames::measureMotion()
{
    const auto before = std::exchange(m_last, m_workspace.session.analysis());
    const Frame& frame = m_last->result.frame;
    m_frame = m_frame && canCarry(*m_frame) ? m_frame : std::nullopt;
    m_velocities.assign(m_last->detections.size(), {});
    const double seconds =
        before && before->take == m_last->take ? frame.timeSeconds - before->result.frame.timeSeconds : 0;
    if (seconds <= 0)
        return;
    const bool isLate = m_sinceLast.restart() > smoothMilliseconds;
    m_skipping =
        std::lerp(m_skipping, isLate && frame.index > before->result.frame.index + 1 ? 1.0 : 0.0, skippingGain);
    if (m_skipping < minSkipping)
        return;

    Params tracked = m_last->result.params;
    tracked.track = true;
    std::map<Identity, const Shape*> earlier;
    for (const Detection& one : before->detections) {
        if (kindOf(one.shape).isTracked(tracked))
            earlier[one.id] = &one.shape;
    }
    std::vector<std::optional<Point>> shifts;
    std::vector<Point> known;
    for (const Detection& one : m_last->detections) {
        const auto same = earlier.find(one.id);
        const auto shift = same == earlier.end() ? std::nullopt : shiftOf(*same->second, one.shape, frame.size);
        shifts.push_back(shift);
        if (shift)
            known.push_back(*shift);
    }
    // What has no track moves with the rest, as in a pan.
    const Point usual = medianOf(known);
    std::ranges::transform(shifts, m_velocities.begin(),
                           [&](const std::optional<Point>& shift) { return 1 / seconds * shift.value_or(usual); });
}

std::optional<Overlay> CarriedFrames::paint(QPainter& painter, const Pane& pane)
{
    if (!m_frame || !canCarry(*m_frame))
        return std::nullopt;
    if (m_image.isNull()) {
        m_image = imageOf(*m_frame, std::max(1, static_cast<int>(1 / m_workspace.canvas.zoom())));
        m_workspace.session.countShown(m_frame->index);
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(pane.target, m_image);

    // The overlay's first items are detections, in their order.
    Overlay overlay = m_workspace.findings.overlay();
    const double seconds = m_frame->timeSeconds - m_last->result.frame.timeSeconds;
    auto item = overlay.items.begin();
    for (std::size_t i = 0; i < m_velocities.size() && item != overlay.items.end(); ++i) {
        if (item->shape == m_last->detections[i].shape)
            translate(*item++, seconds * m_velocities[i]);
    }
    return overlay;
}

} // namespace houghscope
