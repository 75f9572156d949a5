#include "app/window/findings.h"

#include "app/window/document.h"
#include "app/window/session/session.h"

namespace houghscope {
namespace {

/// The same shape or, failing that, the first that is nearly the same.
template <typename Items>
auto findShape(Items& items, const Shape& shape, Size frame)
{
    const auto exact = std::ranges::find_if(items, [&](const auto& item) { return item.shape == shape; });
    return exact != items.end()
               ? exact
               : std::ranges::find_if(items, [&](const auto& item) { return isSameShape(item.shape, shape, frame); });
}

/// Smaller is nearer; infinite is a miss.
double remoteness(const Shape& shape, Point point, double tolerance)
{
    if (const double gap = distance(shape, point); gap <= tolerance)
        return gap;
    const auto* circle = std::get_if<Circle>(&shape);
    return circle && distance(circle->centre, point) < circle->radius ? tolerance + circle->radius
                                                                      : std::numeric_limits<double>::infinity();
}

template <typename Items, typename Predicate>
void eraseByIndex(Items& items, Predicate erases)
{
    Items left;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!erases(i))
            left.push_back(items[i]);
    }
    items = std::move(left);
}

} // namespace

Findings::Findings(Session& session, Document& document)
    : m_session(session)
    , m_document(document)
{
    connect(&session, &Session::analysed, this, &Findings::rebuild);
    connect(&session, &Session::sourceChanged, this, [this] { select(std::nullopt); });
    connect(&document, &Document::changed, this, [this, removals = document.edits().removals]() mutable {
        if (std::exchange(removals, m_document.edits().removals) != m_document.edits().removals)
            rebuild();
    });
}

Findings::Kept Findings::kept() const
{
    const Analysis& analysis = *m_session.analysis();
    Kept kept{analysis.result, analysis.tracks};
    const std::size_t lineCount = kept.tracks ? kept.tracks->lines.size() : kept.result.lines.size();
    const std::size_t firstCircle = lineCount + kept.result.segments.size();
    const auto from = [this](std::size_t first) {
        return [this, first](std::size_t i) { return isRemoved(first + i); };
    };
    eraseByIndex(kept.result.segments, from(lineCount));
    if (kept.tracks) {
        eraseByIndex(kept.tracks->lines, from(0));
        eraseByIndex(kept.tracks->circles, from(firstCircle));
    } else {
        eraseByIndex(kept.result.lines, from(0));
        eraseByIndex(kept.result.circles, from(firstCircle));
    }
    return kept;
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
    const auto rate = [&](const Detection& detection) { return remoteness(detection.shape, point, tolerance); };
    const auto nearest = std::ranges::min_element(m_detections, {}, rate);
    return nearest != m_detections.end() && std::isfinite(rate(*nearest)) ? std::optional(*nearest) : std::nullopt;
}

void Findings::select(const std::optional<Detection>& detection)
{
    m_wanted = detection;
    rebuild();
}

void Findings::remove(const Detection& detection)
{
    const Removal removal{m_session.analysis()->result.frame.source, detection.shape};
    m_document.apply("Remove detection", [&](Edits& edits) { edits.removals.push_back(removal); });
}

void Findings::toggleRemovalAt(Point point, double tolerance)
{
    const auto detection = detectionAt(point, tolerance);
    const auto rate = [&](const Removed& one) { return remoteness(m_overlay.items[one.item].shape, point, tolerance); };
    const auto removed = std::ranges::min_element(m_removed, {}, rate);
    const double toBeat =
        detection ? remoteness(detection->shape, point, tolerance) : std::numeric_limits<double>::infinity();
    if (removed != m_removed.end() && rate(*removed) < toBeat) {
        const auto index = static_cast<std::ptrdiff_t>(removed->removal);
        m_document.apply("Restore detection",
                         [index](Edits& edits) { edits.removals.erase(edits.removals.begin() + index); });
    } else if (detection) {
        remove(*detection);
    }
}

void Findings::pin(bool pinned)
{
    const auto& analysis = m_session.analysis();
    m_pinned = pinned ? exportOverlay().items : std::vector<OverlayItem>();
    m_pinnedCounts = pinned && analysis ? countLabel(m_detections, analysis->result.params.find) : QString();
    for (OverlayItem& item : m_pinned)
        item = {item.shape, item.spans, {}, {}, Emphasis::Pinned};
    rebuild();
}

void Findings::rebuild()
{
    if (!m_session.analysis())
        return;
    const Analysis& analysis = *m_session.analysis();
    m_overlay = makeOverlay(analysis.tracks ? withTracks(analysis.result, *analysis.tracks) : analysis.result);
    for (std::size_t i = 0; i < analysis.supportedSpans.size(); ++i)
        m_overlay.items[i].spans = analysis.supportedSpans[i];
    findRemoved();
    describe(analysis);
    const auto selectedBefore = m_selected;
    followSelection(analysis);
    m_overlay.items.insert(m_overlay.items.end(), m_pinned.begin(), m_pinned.end());
    emit changed();
    if (m_selected != selectedBefore)
        emit selectionChanged();
}

void Findings::findRemoved()
{
    m_removed.clear();
    const std::vector<Removal>& removals = m_document.edits().removals;
    for (std::size_t i = 0; i < removals.size(); ++i) {
        if (removals[i].source != m_session.analysis()->result.frame.source)
            continue;
        const auto item = findShape(m_overlay.items, removals[i].shape, m_overlay.frame);
        if (item != m_overlay.items.end() && std::exchange(item->emphasis, Emphasis::Removed) != Emphasis::Removed)
            m_removed.push_back({static_cast<std::size_t>(item - m_overlay.items.begin()), i});
    }
}

void Findings::describe(const Analysis& analysis)
{
    m_detections.clear();
    std::array<int, std::variant_size_v<Shape>> ranks{};
    std::array<std::size_t, std::variant_size_v<Shape>> places{};
    for (OverlayItem& item : m_overlay.items) {
        const std::size_t place = places.at(item.shape.index())++;
        if (item.emphasis == Emphasis::Removed)
            continue;
        int number = ++ranks.at(item.shape.index());
        const bool tracked = analysis.tracks && !std::holds_alternative<Segment>(item.shape);
        if (analysis.tracks && std::holds_alternative<Line>(item.shape))
            number = analysis.tracks->lines[place].id;
        if (analysis.tracks && std::holds_alternative<Circle>(item.shape)) {
            number = analysis.tracks->circles[place].id;
            if (m_labelling.trails)
                item.trail = analysis.tracks->circles[place].trail;
        }
        m_detections.push_back({item.shape, number});

        QStringList words;
        if (m_labelling.numbers || tracked)
            words << QString("#%1").arg(number);
        if (m_labelling.sizes)
            words << sizeLabel(item.shape, analysis.result.params.scale);
        item.label = words.join("  ");
    }
}

void Findings::followSelection(const Analysis& analysis)
{
    m_selected.reset();
    if (!m_wanted)
        return;
    const Detection wanted = *m_wanted;
    const auto sameIdentity = [&](const Detection& detection) {
        return detection.shape.index() == wanted.shape.index() && detection.number == wanted.number;
    };
    const auto found = analysis.tracks && !std::holds_alternative<Segment>(wanted.shape)
                           ? std::ranges::find_if(m_detections, sameIdentity)
                           : findShape(m_detections, wanted.shape, m_overlay.frame);
    if (found == m_detections.end())
        return;
    m_wanted = m_selected = *found;
    findShape(m_overlay.items, found->shape, m_overlay.frame)->emphasis = Emphasis::Selected;
}

bool Findings::isRemoved(std::size_t item) const
{
    return m_overlay.items[item].emphasis == Emphasis::Removed;
}

} // namespace houghscope
