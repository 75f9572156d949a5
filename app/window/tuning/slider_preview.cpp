#include "app/window/tuning/slider_preview.h"

#include "app/window/controls/near_misses.h"
#include "app/window/document.h"
#include "core/kind.h"
#include "core/param_table.h"
#include "core/pipeline.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/labels.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/param_panel.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

constexpr QRgb keptColour = 0xffe1e5ea;
constexpr QRgb lostColour = 0xffff6a4d;
constexpr QRgb veil = 0x96000000;

} // namespace

SliderPreview::SliderPreview(const Workspace& workspace, ParamPanel& panel)
    : m_workspace(workspace)
    , m_edges(workspace.session, 30ms, [this] { m_workspace.canvas.updateLayers(); })
{
    m_linger.setSingleShot(true);
    m_linger.callOnTimeout(this, &SliderPreview::end);
    connect(&panel, &ParamPanel::held, this, [this](const QString& key, bool down) {
        m_isHeld = down;
        down ? begin(key) : end();
    });
    connect(&panel, &ParamPanel::nudged, this, [this](const QString& key) {
        if (key.toStdString() != m_key)
            begin(key);
        m_linger.start(1500ms);
    });
    connect(&workspace.session, &Session::analysed, this, &SliderPreview::askForEdges);
    connect(&workspace.document, &Document::changed, &workspace.canvas, &Canvas::updateLayers);
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
}

void SliderPreview::begin(const QString& key)
{
    const auto shown = m_workspace.session.analysis();
    m_key = shown ? key.toStdString() : "";
    m_linger.stop();
    m_edges.forget();
    m_workspace.canvas.updateLayers();
    if (!showsEdges())
        return;
    m_edgesBefore = std::make_shared<std::vector<EdgePoint>>();
    m_frameBefore = shown->result.frame.index;
    const auto remember = [before = m_edgesBefore, shown](Pipeline& pipeline, const LiveAnalysis& /*last*/) {
        pipeline.run(shown->result.frame, shown->result.params);
        *before = pipeline.edgePoints();
    };
    m_workspace.session.post({remember, [](const QString& /*error*/) {}, true});
    askForEdges();
}

void SliderPreview::end()
{
    if (m_isHeld)
        return;
    m_key.clear();
    m_edges.forget();
    m_workspace.canvas.updateLayers();
}

bool SliderPreview::showsEdges() const
{
    return !m_key.empty() && (paramSpec(m_key).group == group::edges || paramSpec(m_key).group == group::picture);
}

void SliderPreview::askForEdges()
{
    if (!showsEdges())
        return;
    const Frame& frame = m_workspace.session.analysis()->result.frame;
    // In a moving picture, every edge would be new.
    const auto before = frame.index == m_frameBefore ? m_edgesBefore : nullptr;
    // No finer than the screen, or thin edges would fade.
    const double scale = std::min(1.0, m_workspace.canvas.zoom());
    m_edges.ask([before, scale, size = QSize(frame.size.width, frame.size.height)](Pipeline& pipeline) {
        const std::vector<EdgePoint> now = pipeline.edgePoints();
        EdgeChanges changes{QImage((size * scale).expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied)};
        changes.picture.fill(veil);
        const auto recolour = [&](const std::vector<EdgePoint>& edges, QRgb from, QRgb to) {
            int count = 0;
            for (const EdgePoint& edge : edges) {
                const QPoint at(qFloor((edge.position.x + 0.5) * scale), qFloor((edge.position.y + 0.5) * scale));
                if (changes.picture.valid(at) && changes.picture.pixel(at) == from) {
                    changes.picture.setPixel(at, to);
                    ++count;
                }
            }
            return count;
        };
        const int drawn = recolour(before ? *before : now, veil, lostColour);
        changes.lost = drawn - recolour(now, lostColour, keptColour);
        changes.gained = recolour(now, veil, theme::evidence.rgb());
        changes.count = std::max(drawn, 1);
        return changes;
    });
}

void SliderPreview::paint(QPainter& painter, const Pane& pane) const
{
    if (m_key.empty() || pane.view.stage != Stage::Source)
        return;
    if (m_key.starts_with("radius-"))
        paintRadiusRange(painter, pane);
    QString caption;
    if (showsEdges())
        caption = paintEdges(painter, pane);
    else if (m_key == "rho-step" || m_key == "theta-step")
        caption = paintBins(painter, pane);
    else
        caption = paintRejected(painter, pane);
    const QRectF shown = pane.box & pane.target;
    if (!caption.isEmpty())
        paintLabel(painter, {shown.center().x(), shown.top() + 18 * pane.weight}, caption, Qt::white, pane.weight);
}

QString SliderPreview::paintEdges(QPainter& painter, const Pane& pane) const
{
    const EdgeChanges& changes = m_edges.value();
    if (changes.picture.isNull())
        return {};
    painter.save();
    painter.setTransform(pane.toWidget(), true);
    painter.drawImage(QRectF(-0.5, -0.5, pane.frame.width, pane.frame.height), changes.picture);
    painter.restore();
    QString caption = QString("Edges: %1% gained (green), %2% lost (red)")
                          .arg(100 * changes.gained / changes.count)
                          .arg(100 * changes.lost / changes.count);
    const Result& result = m_workspace.session.analysis()->result;
    if (const Auto<int>& votes = result.resolved.of<Line>().votes;
        votes && !result.params.of<Line>().votes && !result.params.of<Line>().refine)
        caption += QString("  ·  Auto votes follows them, at %1").arg(*votes);
    return caption;
}

QString SliderPreview::paintBins(QPainter& painter, const Pane& pane) const
{
    constexpr int maxBins = 90;
    const Result& result = m_workspace.session.analysis()->result;
    const LineSpaceParams& space = result.params.of<Line>().space;
    const auto lineThrough = [&](Point point, double thetaDeg) {
        const std::optional<Segment> line = clipToFrame(point, perpendicular(unitVector(thetaDeg)), result.frame.size);
        return line ? curvePath(*line) : QPainterPath();
    };
    const auto binOf = [&](double thetaDeg) {
        return space.thetaMin + space.thetaStep * std::round((thetaDeg - space.thetaMin) / space.thetaStep);
    };

    // The bins next to the surest line's.
    const std::span<const Candidate> lines = std::ranges::equal_range(result.kept, kindIndex<Line>, {}, kindIndexOf);
    const Point centre{result.frame.size.width / 2.0, result.frame.size.height / 2.0};
    const Point hub = lines.empty() ? centre : middleOf(lines.front().extent.value_or(Segment{centre, centre}));
    const double theta = binOf(lines.empty() ? 90 : std::get<Line>(lines.front().shape).thetaDeg);
    const double rho = space.rhoStep * std::round(dot(hub, unitVector(theta)) / space.rhoStep);
    QPainterPath bins;
    for (int bin = -maxBins / 10; bin <= maxBins / 10; ++bin)
        bins.addPath(m_key == "theta-step" ? lineThrough(hub, theta + bin * space.thetaStep)
                                           : lineThrough((rho + bin * space.rhoStep) * unitVector(theta), theta));
    painter.fillRect(pane.box, QColor(0, 0, 0, 70));
    painter.strokePath(pane.toWidget().map(bins), QPen(QColor(255, 255, 255, 120), pane.weight));

    QPainterPath raw;
    double worst = 0;
    for (const Candidate& line : lines.first(std::min<std::size_t>(lines.size(), maxBins))) {
        const Point normal = unitVector(binOf(std::get<Line>(line.shape).thetaDeg));
        const Segment ends = line.extent.value_or(Segment());
        const double own = space.rhoStep * std::round(dot(middleOf(ends), normal) / space.rhoStep);
        const auto onBin = [&](Point end) { return end + (own - dot(end, normal)) * normal; };
        raw.addPath(curvePath(Segment{onBin(ends.from), onBin(ends.to)}));
        worst = std::max({worst, distance(ends.from, onBin(ends.from)), distance(ends.to, onBin(ends.to))});
    }
    strokeWithRim(painter, pane.toWidget().map(raw), theme::evidence, 1.5 * pane.weight, Qt::DashLine);
    return result.params.of<Line>().refine
               ? QString("Dashed: each line's own bin, up to %1 px off before it is refined").arg(worst, 0, 'f', 1)
               : "The accumulator's bins";
}

QString SliderPreview::paintRejected(QPainter& painter, const Pane& pane) const
{
    constexpr std::size_t maxShown = 60;
    constexpr std::size_t maxLabelled = 12;
    const Result& result = m_workspace.session.analysis()->result;
    std::vector<const Candidate*> shown;
    for (const Candidate& one : result.rejected) {
        const auto isSame = [&](const Candidate& other) {
            return isSameShape(one.shape, other.shape, result.frame.size);
        };
        if (one.rejection && one.rejection->key == m_key && one.rejection->figure != unclaimedSignificance &&
            shown.size() < maxShown && std::ranges::none_of(result.kept, isSame) &&
            std::ranges::none_of(shown, [&](const Candidate* other) { return isSame(*other); }))
            shown.push_back(&one);
    }
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const QPainterPath path = pane.toWidget().map(outlinePath(*shown[i], result));
        const double value = shown[i]->rejection.value_or(Rejection()).value;
        strokeWithRim(painter, path, QColor(lostColour), 1.2 * pane.weight, Qt::DotLine);
        if (i < maxLabelled)
            paintLabel(painter, path.boundingRect().center(), toQt(rounded(value, std::abs(value) < 10 ? 2 : 0)),
                       QColor(lostColour), pane.weight);
    }
    return shown.empty() ? "" : "Dotted: what “" + toQt(paramSpec(m_key).label) + "” leaves out";
}

void SliderPreview::paintRadiusRange(QPainter& painter, const Pane& pane) const
{
    const CircleSpaceParams& asked = m_workspace.document.params().of<Circle>().space;
    const CircleSpaceParams& resolved = m_workspace.session.analysis()->result.resolved.of<Circle>().space;
    const QPointF centre = (pane.box & pane.target).center();
    for (const Auto<double>& radius : {asked.radiusMin ? asked.radiusMin : resolved.radiusMin,
                                       asked.radiusMax ? asked.radiusMax : resolved.radiusMax}) {
        const double shown = radius.value_or(0) * pane.scale();
        QPainterPath ring;
        ring.addEllipse(centre, shown, shown);
        strokeWithRim(painter, ring, theme::evidence, 2);
        paintLabel(painter, centre + QPointF(0, shown + 13), QString("r = %1 px").arg(qRound(radius.value_or(0))),
                   theme::evidence);
    }
}

} // namespace houghscope
