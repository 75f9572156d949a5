#include "core/analysis/tracking.h"

#include "core/geometry/angles.h"
#include "core/geometry/point_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

constexpr int sightingsToBridge = 3; ///< A shape seen less often may be noise, which bridging would prolong.
constexpr double longestStep = 30;   ///< Over more dropped frames than these, a prediction is only a guess.
constexpr std::size_t trailLength = 48;

/// A shape in coordinates that are all pixels, so that one filter serves both kinds.
struct Pose {
    Point place;
    double radius = 0;
};

/// How circles are compared.
struct CircleModel {
    using Shape = Circle;
    /// Where only one of a concentric set is reported, it may be now one rim of the object and now another.
    bool keepsNested = true;

    static Pose pose(const Circle& circle, const Pose& /*near*/) { return {circle.centre, circle.radius}; }
    static double sortKey(const Pose& pose) { return pose.place.x; }
    static double reach(const Pose& pose) { return std::max(16.0, pose.radius); }
    double radiusReach(const Pose& pose) const { return std::max(1.5, pose.radius * (keepsNested ? 0.06 : 0.35)); }

    static void apply(const Pose& pose, Track<Circle>& track)
    {
        track.smoothed.centre = pose.place;
        track.smoothed.radius = pose.radius;
        if (track.trail.size() == trailLength)
            track.trail.erase(track.trail.begin());
        track.trail.push_back(pose.place);
    }
};

/// A line's place is its distance from the frame's centre, and its angle as the sweep of a point out along it.
struct LineModel {
    using Shape = Line;
    Point centre;

    double lever() const { return std::max(1.0, std::hypot(centre.x, centre.y) / 2); }
    double centreRho(double theta) const { return centre.x * std::cos(theta) + centre.y * std::sin(theta); }

    /// Half a turn gives the same line; this takes the form closest to `near`.
    Pose pose(const Line& line, const Pose& near) const
    {
        const double theta = toRadians(line.thetaDeg);
        const double halfTurns = std::round((near.place.y / lever() - theta) / std::numbers::pi);
        const double sign = std::fmod(halfTurns, 2) == 0 ? 1 : -1;
        return {{sign * (line.rho - centreRho(theta)), (theta + halfTurns * std::numbers::pi) * lever()}};
    }
    static double sortKey(const Pose& pose) { return std::abs(pose.place.x); }
    double reach(const Pose& /*pose*/) const { return std::max(12.0, lever() / 10); }
    static double radiusReach(const Pose& /*pose*/) { return 1; }

    void apply(const Pose& pose, Track<Line>& track) const
    {
        const double theta = pose.place.y / lever();
        const double halfTurns = std::floor(theta / std::numbers::pi);
        track.smoothed.rho = (std::fmod(halfTurns, 2) == 0 ? 1 : -1) * (pose.place.x + centreRho(theta));
        track.smoothed.thetaDeg = (theta / std::numbers::pi - halfTurns) * 180;
    }
};

/// An alpha-beta filter whose gain grows with the surprise: it averages jitter away, yet does not trail a real move.
struct Motion {
    Pose pose;
    Point velocity;
    int sightings = 1;
    int missed = 0;
    double unseenFrames = 0;

    /// The frames that a track outlives its last detection: more for one that has proved itself.
    int longestGap() const { return std::clamp(sightings / 4, 5, 10); }

    void predict(double frames)
    {
        pose.place = pose.place + frames * velocity;
        unseenFrames += frames;
        ++missed;
    }

    void correct(const Pose& seen)
    {
        const double jitter = 1.0 / missed; // A prediction over a gap deserves less trust.
        constexpr double fastestGrowth = 0.04;
        const Point surprise = seen.place - pose.place;
        const double size = length(surprise);
        // The gain of a straight-line fit to the sightings so far.
        const double n = ++sightings;
        const double alpha = std::max({0.25, size / (size + jitter), 2 * (2 * n - 1) / (n * (n + 1))});
        const double beta = alpha * alpha / (2 - alpha) / unseenFrames;
        pose.place = pose.place + alpha * surprise;
        velocity = velocity + beta * surprise;

        const double most = fastestGrowth * pose.radius * unseenFrames / missed;
        pose.radius += std::clamp(0.4 * (seen.radius - pose.radius), -most, most);
        missed = 0;
        unseenFrames = 0;
    }
};

template <typename Model>
class Followers {
public:
    using Shape = typename Model::Shape;

    std::vector<Track<Shape>> update(const Model& model, const std::vector<Shape>& shapes, double frames,
                                     bool mayBridge, int& lastId)
    {
        for (Follower& follower : m_followers) {
            follower.motion.predict(std::min(frames, longestStep));
            follower.track.raw.reset();
        }
        const auto owners = match(model, shapes);

        std::vector<Follower> next;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            if (const auto owner = owners[i]) {
                m_followers[*owner].motion.correct(model.pose(shapes[i], m_followers[*owner].motion.pose));
                next.push_back(m_followers[*owner]);
            } else {
                next.push_back({{++lastId, {}, {}, {}}, {model.pose(shapes[i], {}), {}}});
            }
            next.back().track.raw = next.back().track.smoothed = shapes[i];
        }
        std::ranges::copy_if(m_followers, std::back_inserter(next), [mayBridge](const Follower& follower) {
            return mayBridge && follower.motion.missed > 0 && follower.motion.missed <= follower.motion.longestGap();
        });
        m_followers = std::move(next);

        std::vector<Track<Shape>> tracks;
        for (Follower& follower : m_followers) {
            model.apply(follower.motion.pose, follower.track);
            if (follower.track.raw || follower.motion.sightings >= sightingsToBridge)
                tracks.push_back(follower.track);
        }
        return tracks;
    }

private:
    struct Follower {
        Track<Shape> track;
        Motion motion;
    };
    using Pair = std::tuple<double, std::size_t, std::size_t>; ///< Cost, follower and shape.

    /// Shapes are sorted along one axis, so that thousands need not all be compared with each other.
    std::vector<Pair> nearPairs(const Model& model, const std::vector<Shape>& shapes) const
    {
        std::vector<std::pair<double, std::size_t>> sorted;
        sorted.reserve(shapes.size());
        for (std::size_t i = 0; i < shapes.size(); ++i)
            sorted.emplace_back(model.sortKey(model.pose(shapes[i], {})), i);
        std::ranges::sort(sorted);

        std::vector<Pair> pairs;
        for (std::size_t f = 0; f < m_followers.size(); ++f) {
            const Motion& motion = m_followers[f].motion;
            const double reach = model.reach(motion.pose) + length(motion.velocity);
            const double key = model.sortKey(motion.pose);
            for (auto it = std::ranges::lower_bound(sorted, std::pair{key - reach, std::size_t{0}});
                 it != sorted.end() && it->first <= key + reach; ++it) {
                const Pose seen = model.pose(shapes[it->second], motion.pose);
                const double moved = length(seen.place - motion.pose.place) / reach;
                const double grown = std::abs(seen.radius - motion.pose.radius) / model.radiusReach(motion.pose);
                // Only their radii tell concentric rings apart, so those weigh most.
                if (moved <= 1 && grown <= 1)
                    pairs.emplace_back(moved + 2 * grown + 0.05 * motion.missed, f, it->second);
            }
        }
        return pairs;
    }

    /// Each shape's follower, one to one and the best pair first.
    std::vector<std::optional<std::size_t>> match(const Model& model, const std::vector<Shape>& shapes) const
    {
        std::vector<Pair> pairs = nearPairs(model, shapes);
        std::ranges::sort(pairs);
        std::vector<std::optional<std::size_t>> owners(shapes.size());
        std::vector<bool> taken(m_followers.size());
        for (const auto& [cost, follower, shape] : pairs) {
            if (!taken[follower] && !owners[shape]) {
                taken[follower] = true;
                owners[shape] = follower;
            }
        }
        return owners;
    }

    std::vector<Follower> m_followers;
};

struct Memory {
    Followers<LineModel> lines;
    Followers<CircleModel> circles;
    Params params;
};

} // namespace

struct Tracker::State {
    Memory before; ///< As it was before the last frame, in case that comes again.
    Memory after;
    Frame last;
    double framesPassed = 1;
    int lastId = 0;
};

Tracker::Tracker()
    : m_state(std::make_unique<State>())
{
}

Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

Tracks Tracker::update(const Result& result)
{
    State& state = *m_state;
    const Frame& frame = result.frame;
    const std::int64_t step = frame.index - state.last.index;
    if (frame.size != state.last.size || step < 0)
        state.before = state.after = {};
    else if (step == 0 && frame.source == state.last.source)
        state.after = state.before;
    else
        state.before = state.after;
    if (step != 0 || frame.source != state.last.source)
        state.framesPassed = static_cast<double>(std::max<std::int64_t>(step, 1));
    state.last = frame;
    state.last.pixels.reset();

    // What goes when a parameter changes has been turned down, not missed.
    const bool sameParams = std::exchange(state.after.params, result.params) == result.params;
    const bool mayBridge = sameParams && state.framesPassed <= longestStep;
    const LineModel lines{{frame.size.width / 2.0, frame.size.height / 2.0}};
    const CircleModel circles{result.params.circles.nested == Nested::All};
    return {state.after.lines.update(lines, result.lines, state.framesPassed, mayBridge, state.lastId),
            state.after.circles.update(circles, result.circles, state.framesPassed, mayBridge, state.lastId)};
}

Result withTracks(Result result, const Tracks& tracks)
{
    result.lines.resize(tracks.lines.size());
    std::ranges::transform(tracks.lines, result.lines.begin(), &Track<Line>::smoothed);
    result.circles.resize(tracks.circles.size());
    std::ranges::transform(tracks.circles, result.circles.begin(), &Track<Circle>::smoothed);
    return result;
}

} // namespace houghscope
