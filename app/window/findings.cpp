#include "app/window/findings.h"

#include "app/window/document.h"
#include "app/window/session/session.h"
#include "core/analysis/detections.h"
#include "ui/overlay/captions.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace houghscope {

Findings::Findings(Session& session, Document& document)
    : m_session(session)
    , m_document(document)
{
    connect(&session, &Session::analysed, this, &Findings::rebuild);
    connect(&session, &Session::sourceChanged, this, [this] { select(std::nullopt); });
}

const Analysis& Findings::analysis() const
{
    static const Analysis none;
    return m_session.analysis() ? *m_session.analysis() : none;
}

const std::vector<Detection>& Findings::detections() const
{
    return analysis().detections;
}

std::size_t Findings::removedCount() const
{
    return analysis().removed.size();
}

Overlay Findings::exportOverlay() const
{
    Overlay overlay = m_overlay;
    std::erase_if(overlay.items, [](const OverlayItem& item) {
        return item.emphasis == Emphasis::Removed || item.emphasis == Emphasis::Pinned;
    });
    for (OverlayItem& item : overlay.items)
        item.emphasis = Emphasis::Normal;
    return overlay;
}

void Findings::setLabelling(const Labelling& labelling)
{
    m_labelling = labelling;
    rebuild();
}

std::optional<Detection> Findings::detectionAt(Point point, double tolerance) const
{
    const auto rate = [&](const Detection& detection) { return pickCost(detection.shape, point, tolerance); };
    const auto nearest = std::ranges::min_element(detections(), {}, rate);
    return nearest != detections().end() && std::isfinite(rate(*nearest)) ? std::optional(*nearest) : std::nullopt;
}

void Findings::select(const std::optional<Detection>& detection)
{
    m_wanted = detection;
    rebuild();
}

void Findings::remove(const Detection& detection)
{
    const Removal removal{analysis().result.frame.source, detection.shape};
    m_document.apply("Remove detection", [&](Edits& edits) { edits.corrections.removals.push_back(removal); });
}

void Findings::toggleRemovalAt(Point point, double tolerance)
{
    const auto detection = detectionAt(point, tolerance);
    const auto rate = [&](const Analysis::Removed& one) { return pickCost(one.detection.shape, point, tolerance); };
    const auto removed = std::ranges::min_element(analysis().removed, {}, rate);
    const double toBeat =
        detection ? pickCost(detection->shape, point, tolerance) : std::numeric_limits<double>::infinity();
    if (removed != analysis().removed.end() && rate(*removed) < toBeat)
        m_document.apply("Restore detection",
                         [&](Edits& edits) { std::erase(edits.corrections.removals, removed->cause); });
    else if (detection)
        remove(*detection);
}

void Findings::pin(bool pinned)
{
    m_pinned = pinned ? exportOverlay().items : std::vector<OverlayItem>();
    m_pinnedCounts = pinned && m_session.analysis() ? countLabel(detections(), analysis().result.params) : QString();
    for (OverlayItem& item : m_pinned)
        item = {item.shape, item.curves, {}, {}, Emphasis::Pinned};
    rebuild();
}

void Findings::rebuild()
{
    if (!m_session.analysis())
        return;
    const auto selectedBefore = m_selected;
    followSelection();

    const Result& result = analysis().result;
    m_overlay = {result.frame.size, result.params.regions, {}};
    for (const Detection& detection : detections())
        m_overlay.items.push_back(itemOf(detection));
    for (const Analysis::Removed& removed : analysis().removed)
        m_overlay.items.emplace_back(overlayItem(removed.detection.shape, result)).emphasis = Emphasis::Removed;
    m_overlay.items.insert(m_overlay.items.end(), m_pinned.begin(), m_pinned.end());
    emit annotating(m_overlay);

    emit changed();
    if (m_selected != selectedBefore)
        emit selectionChanged();
}

void Findings::followSelection()
{
    m_selected.reset();
    if (!m_wanted)
        return;
    if (const Detection* found = followed(*m_wanted, analysis()))
        m_wanted = m_selected = *found;
}

OverlayItem Findings::itemOf(const Detection& detection) const
{
    OverlayItem item = overlayItem(detection.shape, analysis().result);
    const auto& spans = m_session.analysis()->supportedSpans;
    if (const auto supported = spans.find(detection.id); supported != spans.end())
        item.curves.assign(supported->second.begin(), supported->second.end());
    if (detection.track && m_labelling.trails)
        item.trail = detection.track->trail;
    if (m_selected && m_selected->id == detection.id)
        item.emphasis = Emphasis::Selected;

    QStringList words;
    if (m_labelling.numbers || detection.track)
        words << QString("#%1").arg(detection.number);
    if (m_labelling.sizes)
        words << sizeLabel(detection, analysis().result.resolved.scale);
    item.label = words.join("  ");
    return item;
}

} // namespace houghscope
