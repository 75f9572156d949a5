#include "core/geometry.h"
#include "core/verdicts.h"

#include <algorithm>

namespace houghscope {
namespace {

/// From one frame to the next, a part neither turns this far nor goes back by this share of its radius.
constexpr double maxTurnDeg = 20;
constexpr double maxStepBack = 0.5;
/// A part that is never wholly in view is counted once it has been seen so often, and has moved by its radius.
constexpr int minPartialFrames = 3;

bool isSettled(const Inspection& inspection)
{
    return inspection.isInView && inspection.part == Presence::Found &&
           (inspection.passes || !inspection.touchesBorder);
}

} // namespace

CountedPart countedPart(const Result& result, const Inspection& inspection)
{
    CountedPart part{{}, inspection};
    part.result.frame = result.frame;
    part.result.frame.pixels.reset();
    part.result.frame.deep.reset();
    part.result.params = result.params;
    part.result.resolved = result.resolved;
    part.result.warnings = result.warnings;
    return part;
}

std::optional<CountedPart> PartTally::add(const Result& result, Inspection& inspection)
{
    std::optional<CountedPart> ended = !inspection.bounds || isAnotherPart(inspection) ? finish() : std::nullopt;
    inspection.isWaiting = !inspection.isInView;
    inspection.partNumber = inspection.isInView ? m_ended + 1 : 0;
    if (!inspection.bounds)
        return ended;

    const Circle bounds = *inspection.bounds;
    if (!m_passage)
        m_passage.emplace().first = bounds.centre;
    Passage& passage = *m_passage;
    passage.last = bounds;
    ++passage.frames;
    if (isSettled(inspection))
        passage.angleDeg = inspection.pose.angleDeg;

    View& view = viewOf(passage, inspection);
    const double remoteness = distance(bounds.centre, {result.frame.size.width / 2.0, result.frame.size.height / 2.0});
    if (view.frames++ == 0 || remoteness < view.remoteness) {
        view.remoteness = remoteness;
        Inspection& shown = view.best.emplace(countedPart(result, inspection)).inspection;
        shown.isWaiting = false;
        shown.partNumber = m_ended + 1;
    }
    return ended;
}

std::optional<CountedPart> PartTally::finish()
{
    const CountedPart* part = current();
    std::optional<CountedPart> ended = part != nullptr ? std::optional(*part) : std::nullopt;
    m_failed = failedCount();
    m_ended = partCount();
    m_passage.reset();
    return ended;
}

int PartTally::partCount() const
{
    return m_ended + (current() != nullptr ? 1 : 0);
}

int PartTally::failedCount() const
{
    const CountedPart* part = current();
    return m_failed + (part != nullptr && !part->inspection.passes ? 1 : 0);
}

std::string PartTally::text() const
{
    return tallyText(partCount(), failedCount());
}

PartTally::View& PartTally::viewOf(Passage& passage, const Inspection& inspection)
{
    if (!inspection.isInView)
        return passage.partial;
    if (inspection.passes)
        return passage.passing;
    if (inspection.touchesBorder && !inspection.otherPart)
        return passage.handled;
    const auto mayPass = [](const CheckResult& one) { return one.passes || one.reason == FailReason::InDoubt; };
    const bool isInDoubt = inspection.changes.empty() && std::ranges::all_of(inspection.checks, mayPass) &&
                           std::ranges::all_of(inspection.features, &FeatureResult::isFound);
    return isInDoubt ? passage.doubtful : passage.failing;
}

bool PartTally::isAnotherPart(const Inspection& inspection) const
{
    if (!m_passage || !inspection.bounds)
        return false;
    const Passage& passage = *m_passage;
    if (passage.angleDeg && isSettled(inspection) &&
        std::abs(std::remainder(inspection.pose.angleDeg - *passage.angleDeg, 360)) > maxTurnDeg)
        return true;
    const Point step = inspection.bounds->centre - passage.last.centre;
    const Point travelled = passage.last.centre - passage.first;
    const double maxStep = maxStepBack * passage.last.radius;
    // A part that has lain still has no way forward.
    const bool goesOn = passage.frames == 1 || (dot(step, travelled) > 0 && 2 * length(travelled) > maxStep);
    return length(step) > maxStep && !goesOn;
}

const CountedPart* PartTally::current() const
{
    if (!m_passage)
        return nullptr;
    const Passage& passage = *m_passage;
    const View* view = passage.passing.frames > passage.doubtful.frames ? &passage.passing : &passage.doubtful;
    if (passage.failing.frames > 0)
        view = &passage.failing;
    if (view->frames == 0)
        view = &passage.handled;
    if (view->frames == 0 && passage.frames >= minPartialFrames &&
        distance(passage.first, passage.last.centre) > passage.last.radius)
        view = &passage.partial;
    return view->best ? &*view->best : nullptr;
}

std::string tallyText(std::int64_t parts, std::int64_t failed)
{
    return std::to_string(parts) + (parts == 1 ? " part: " : " parts: ") + std::to_string(parts - failed) +
           " passed, " + std::to_string(failed) + " failed";
}

} // namespace houghscope
