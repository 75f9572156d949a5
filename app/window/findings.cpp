#include "app/window/findings.h"

#include "app/window/document.h"
#include "app/window/session/session.h"
#include "core/detections.h"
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
    overlay.tags.clear();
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

std::optional<Detection> Findings::selected() const
{
    return m_selection.size() == 1 ? std::optional(m_selection.front()) : std::nullopt;
}

void Findings::setSelection(const std::vector<Detection>& detections)
{
    m_wanted = detections;
    rebuild();
}

void Findings::select(const std::optional<Detection>& detection)
{
    setSelection(detection ? std::vector{*detection} : std::vector<Detection>());
}

void Findings::toggleSelected(const Detection& detection)
{
    std::vector<Detection> selection = m_selection;
    if (std::erase_if(selection, [&](const Detection& one) { return one.id == detection.id; }) == 0)
        selection.push_back(detection);
    setSelection(selection);
}

void Findings::remove(const std::vector<Detection>& detections)
{
    const Frame& frame = analysis().result.frame;
    m_document.apply(detections.size() == 1 ? "Remove detection" : "Remove detections", [&](Edits& edits) {
        for (const Detection& detection : detections) {
            const auto isIt = [&](const Addition& one) { return isOn(one, frame) && one.shape == detection.shape; };
            if (detection.isAdded)
                std::erase_if(edits.corrections.additions, isIt);
            else
                edits.corrections.removals.push_back({frame.source, detection.shape});
        }
    });
}

void Findings::showRemoved(bool shown)
{
    m_showsRemoved = shown;
    rebuild();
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
        remove({*detection});
}

void Findings::pin(bool pinned)
{
    m_pinned = pinned ? exportOverlay().items : std::vector<OverlayItem>();
    m_pinnedCounts = pinned && m_session.analysis() ? countLabel(detections(), analysis().result.params) : QString();
    for (OverlayItem& item : m_pinned)
        item = {item.shape, item.curves, {}, {}, Emphasis::Pinned, {}, item.outline};
    rebuild();
}

void Findings::setHeadline(const QString& text)
{
    if (std::exchange(m_headline, text) != text)
        rebuild();
}

void Findings::rebuild()
{
    if (!m_session.analysis())
        return;
    const auto selectedBefore = m_selection;
    followSelection();

    const Result& result = analysis().result;
    m_overlay = {result.frame.size, result.params.regions, {}};
    for (const Detection& detection : detections())
        m_overlay.items.push_back(itemOf(detection));
    // What was only found to derive something from would hide that.
    std::erase_if(m_overlay.items, [&](const OverlayItem& item) { return !result.params.find[item.shape.index()]; });
    for (const Analysis::Removed& removed : m_showsRemoved ? analysis().removed : std::vector<Analysis::Removed>()) {
        OverlayItem& item = m_overlay.items.emplace_back(overlayItem(removed.detection.shape, result));
        item.emphasis = Emphasis::Removed;
        item.label = "removed";
    }
    addAnswers(m_overlay, analysis());
    m_overlay.items.insert(m_overlay.items.end(), m_pinned.begin(), m_pinned.end());
    emit annotating(m_overlay);

    emit changed();
    if (m_selection != selectedBefore)
        emit selectionChanged();
}

void Findings::followSelection()
{
    m_selection.clear();
    m_selectedIds.clear();
    for (Detection& wanted : m_wanted) {
        const Detection* found = followed(wanted, analysis());
        if (found && m_selectedIds.insert(found->id).second)
            wanted = m_selection.emplace_back(*found);
    }
}

OverlayItem Findings::itemOf(const Detection& detection) const
{
    OverlayItem item = overlayItem(detection, analysis().result);
    const auto& spans = m_session.analysis()->supportedSpans;
    if (const auto supported = spans.find(detection.id); supported != spans.end())
        item.keepBold(supported->second);
    if (!m_labelling.wholeLines)
        item.course.clear();
    if (detection.track && m_labelling.trails)
        item.trail = detection.track->trail;
    if (m_selectedIds.contains(detection.id))
        item.emphasis = Emphasis::Selected;

    QStringList words{sortOf(detection, analysis().result.params)};
    if (m_labelling.numbers || detection.track)
        words << QString("#%1").arg(detection.number);
    if (m_labelling.sizes)
        words << sizeLabel(detection, analysis().result.resolved.scale);
    if (detection.isAdded)
        words << "added";
    item.label = words.join("  ").trimmed();
    return item;
}

} // namespace houghscope
