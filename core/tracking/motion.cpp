#include "core/tracking/motion.h"

#include "core/geometry.h"

#include <algorithm>
#include <vector>

namespace houghscope {
namespace {

struct Gains {
    double alpha = 0; ///< Of the value.
    double beta = 0;  ///< Of its rate, a second.
};

Gains gainsFor(double residual, const Motion& motion)
{
    constexpr double minAlpha = 0.25;
    // At this residual, in pixels, the prediction and the sighting weigh the same, which leaves the largest error.
    constexpr double maxJitter = 0.7;
    const double jitter = maxJitter / motion.missed; // A prediction over a gap deserves less trust.
    const double n = motion.sightings;
    const double ofLineFit = 2 * (2 * n - 1) / (n * (n + 1));
    const double alpha = std::max({minAlpha, ofLineFit, 1 - jitter * jitter / (residual * residual + jitter * jitter)});
    return {alpha, alpha * alpha / (2 - alpha) / motion.unseenSeconds}; // Benedict and Bordner's relation.
}

} // namespace

Step FrameClock::step(const Frame& from, const Frame& to)
{
    constexpr double defaultInterval = 1.0 / 30;
    constexpr std::size_t remembered = 15;
    // A camera's frames may arrive in a burst, though they were not taken so.
    constexpr double minShare = 1.0 / 3;

    const auto indices = static_cast<double>(std::max<std::int64_t>(to.index - from.index, 1));
    const double elapsed = to.timeSeconds - from.timeSeconds;
    if (elapsed > 0)
        m_intervals.push_back(elapsed / indices);
    if (m_intervals.size() > remembered)
        m_intervals.pop_front();
    std::vector<double> sorted(m_intervals.begin(), m_intervals.end());
    std::ranges::sort(sorted);
    const double usual = sorted.empty() ? defaultInterval : sorted[(sorted.size() - 1) / 2];
    const double seconds = elapsed > 0 ? std::max(elapsed, minShare * usual) : indices * usual;
    return {seconds, std::max(1.0, seconds / usual)};
}

void Motion::predict(double seconds)
{
    pose.place = pose.place + seconds * velocity;
    unseenSeconds += seconds;
    ++missed;
}

void Motion::correct(const Pose& seen)
{
    ++sightings;
    const Point moved = seen.place - pose.place;
    const Gains ofPlace = gainsFor(length(moved), *this);
    pose.place = pose.place + ofPlace.alpha * moved;
    velocity = velocity + ofPlace.beta * moved;

    const double grown = seen.radius - expectedRadius();
    const Gains ofRadius = gainsFor(grown, *this);
    pose.radius = expectedRadius() + ofRadius.alpha * grown;
    growth += ofRadius.beta * grown;
    missed = 0;
    unseenSeconds = 0;
}

} // namespace houghscope
