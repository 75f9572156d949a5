#include "core/analysis/tracking.h"

#include "core/analysis/detections.h"
#include "core/shapes/kind.h"
#include "core/shapes/motion_model.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

constexpr int sightingsToBridge = 3; ///< A shape seen less often may be noise, which bridging would prolong.
constexpr double longestStep = 30;   ///< Over more dropped frames than these, a prediction is only a guess.
constexpr std::size_t trailLength = 48;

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

/// By Kind::index(); null for a kind that is not tracked.
using MotionModels = std::array<std::unique_ptr<MotionModel>, kindCount>;

/// The kind that holds the tracks of this one.
std::size_t familyOf(const Kind& kind)
{
    const auto* const simpler = std::ranges::find(kinds(), kind.generalises, &Kind::name);
    return simpler == kinds().end() ? kind.index() : (*simpler)->index();
}

/// The tracks of one kind, and of those that its shapes may turn into.
class TrackSet {
public:
    std::vector<Detection> update(const MotionModels& models, std::span<const Candidate> shapes, double frames,
                                  bool mayBridge, int& lastSerial)
    {
        for (TrackState& state : m_tracks) {
            state.motion.predict(std::min(frames, longestStep));
            state.track.raw.reset();
        }
        const auto matches = match(models, shapes);
        std::vector<TrackState> next;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const MotionModel& model = *models.at(kindIndexOf(shapes[i]));
            if (const auto matched = matches[i]) {
                m_tracks[*matched].motion.correct(model.pose(shapes[i].shape, m_tracks[*matched].motion.pose));
                next.push_back(m_tracks[*matched]);
            } else {
                next.push_back({++lastSerial, {}, {}, {model.pose(shapes[i].shape, {}), {}}});
            }
            next.back().smoothed = shapes[i];
            next.back().track.raw = shapes[i].shape;
        }
        std::ranges::copy_if(m_tracks, std::back_inserter(next), [mayBridge](const TrackState& state) {
            return mayBridge && state.motion.missed > 0 && state.motion.missed <= state.motion.longestGap();
        });
        m_tracks = std::move(next);

        std::vector<Detection> detections;
        for (TrackState& state : m_tracks) {
            const MotionModel& model = *models.at(kindIndexOf(state.smoothed));
            model.moveTo(state.motion.pose, state.smoothed.shape);
            std::vector<Point>& trail = state.track.trail;
            if (trail.size() == trailLength)
                trail.erase(trail.begin());
            if (model.leavesTrail())
                trail.push_back(state.motion.pose.place);
            if (state.track.raw || state.motion.sightings >= sightingsToBridge)
                detections.push_back({state.smoothed.shape,
                                      {kindIndexOf(state.smoothed), state.serial},
                                      0,
                                      state.track,
                                      {},
                                      state.smoothed.significance,
                                      state.smoothed.extent});
        }
        return detections;
    }

private:
    struct TrackState {
        int serial = 0;
        Candidate smoothed;
        Track track;
        Motion motion;
    };
    using Pair = std::tuple<double, std::size_t, std::size_t>; ///< Cost, track and shape.

    /// Shapes are sorted along one axis, so that thousands need not all be compared with each other.
    std::vector<Pair> nearPairs(const MotionModels& models, std::span<const Candidate> shapes) const
    {
        std::vector<std::pair<double, std::size_t>> sorted;
        sorted.reserve(shapes.size());
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const MotionModel& model = *models.at(kindIndexOf(shapes[i]));
            sorted.emplace_back(model.sortKey(model.pose(shapes[i].shape, {})), i);
        }
        std::ranges::sort(sorted);

        std::vector<Pair> pairs;
        for (std::size_t track = 0; track < m_tracks.size(); ++track) {
            const Motion& motion = m_tracks[track].motion;
            const MotionModel& model = *models.at(kindIndexOf(m_tracks[track].smoothed));
            const double reach = model.reach(motion.pose) + length(motion.velocity);
            const double key = model.sortKey(motion.pose);
            for (auto it = std::ranges::lower_bound(sorted, std::pair{key - reach, std::size_t{0}});
                 it != sorted.end() && it->first <= key + reach; ++it) {
                const Shape& shape = shapes[it->second].shape;
                const Pose seen = models.at(shape.index())->pose(shape, motion.pose);
                const double moved = length(seen.place - motion.pose.place) / reach;
                const double grown = std::abs(seen.radius - motion.pose.radius) / model.radiusReach(motion.pose);
                // Only their radii tell concentric rings apart, so those weigh most.
                if (moved <= 1 && grown <= 1)
                    pairs.emplace_back(moved + 2 * grown + 0.05 * motion.missed, track, it->second);
            }
        }
        return pairs;
    }

    /// Each shape's track, one to one and the best pair first.
    std::vector<std::optional<std::size_t>> match(const MotionModels& models, std::span<const Candidate> shapes) const
    {
        std::vector<Pair> pairs = nearPairs(models, shapes);
        std::ranges::sort(pairs);
        std::vector<std::optional<std::size_t>> matches(shapes.size());
        std::vector<bool> taken(m_tracks.size());
        for (const auto& [cost, track, shape] : pairs) {
            if (!taken[track] && !matches[shape]) {
                taken[track] = true;
                matches[shape] = track;
            }
        }
        return matches;
    }

    std::vector<TrackState> m_tracks;
};

struct Memory {
    std::array<TrackSet, kindCount> kinds;
    Params params;
};

} // namespace

struct Tracker::State {
    Memory before; ///< As it was before the last frame, in case that comes again.
    Memory after;
    Frame last;
    std::vector<Candidate> lastShapes;
    std::vector<Detection> detections;
    double framesPassed = 1;
    int lastSerial = 0;
};

Tracker::Tracker()
    : m_state(std::make_unique<State>())
{
}

Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

std::vector<Detection> Tracker::update(const Result& result)
{
    State& state = *m_state;
    const Frame& frame = result.frame;
    const std::int64_t step = frame.index - state.last.index;
    const bool isRepeat = step == 0 && frame.source == state.last.source;
    if (frame.size != state.last.size || step < 0)
        state.before = state.after = {};
    else if (isRepeat && result.params == state.after.params && result.kept == state.lastShapes)
        return state.detections; // Its new shapes would otherwise get other identities.
    else if (isRepeat)
        state.after = state.before;
    else
        state.before = state.after;
    if (!isRepeat)
        state.framesPassed = static_cast<double>(std::max<std::int64_t>(step, 1));
    state.last = frame;
    state.last.pixels.reset();
    state.lastShapes = result.kept;

    // What goes when a parameter changes has been turned down, not missed.
    const bool sameParams = std::exchange(state.after.params, result.params) == result.params;
    const bool mayBridge = sameParams && state.framesPassed <= longestStep;
    state.detections.clear();
    MotionModels models;
    std::array<std::vector<Candidate>, kindCount> families;
    for (const Kind* kind : kinds()) {
        models.at(kind->index()) = kind->motionModel(result.params, frame.size);
        std::ranges::copy(std::ranges::equal_range(result.kept, kind->index(), {}, kindIndexOf),
                          std::back_inserter(families.at(familyOf(*kind))));
    }
    for (std::size_t kind = 0; kind < kindCount; ++kind) {
        const std::vector<Candidate>& shapes = families.at(kind);
        std::ranges::move(models.at(kind) ? state.after.kinds.at(kind).update(models, shapes, state.framesPassed,
                                                                              mayBridge, state.lastSerial)
                                          : untracked(shapes),
                          std::back_inserter(state.detections));
    }
    std::ranges::stable_sort(state.detections, {}, [](const Detection& detection) { return detection.id.kind; });
    return state.detections;
}

} // namespace houghscope
