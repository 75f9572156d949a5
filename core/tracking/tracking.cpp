#include "core/tracking/tracking.h"

#include "core/detections.h"
#include "core/kind.h"
#include "core/tracking/motion.h"
#include "core/trend.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

/// A shape seen less often may be noise, which bridging would prolong, and its velocity is untested.
constexpr int sightingsToConfirm = 3;
constexpr double longestStep = 30; ///< Over more dropped frames than these, a prediction is only a guess.
constexpr std::size_t trailLength = 48;

/// By Kind::index(); null for a kind that is not tracked.
using MotionModels = std::array<std::unique_ptr<MotionModel>, kindCount>;

/// The kind that holds the tracks of this one.
std::size_t familyOf(const Kind& kind)
{
    const auto* const simpler = std::ranges::find(kinds(), kind.generalises, &Kind::name);
    return simpler == kinds().end() ? kind.index() : (*simpler)->index();
}

struct TrackState {
    int serial = 0;
    Candidate smoothed;
    Track track;
    Motion motion;
    bool isNew = true;                  ///< It began in the latest frame.
    std::vector<double> innerRims = {}; // NOLINT(readability-redundant-member-init): the radii of a run of them.

    /// The latest places against time, for x and for y. Now is 0.
    std::array<std::vector<Point>, 2> history = {}; // NOLINT(readability-redundant-member-init): lets it be left out.

    /// The velocity is the slope of a parabola through a few places, so it does not lag behind a steady acceleration.
    void addSighting(Point place, double secondsSinceLast)
    {
        constexpr std::size_t remembered = 5;
        std::array<std::optional<Trend>, 2> trends;
        for (std::size_t axis = 0; axis < history.size(); ++axis) {
            std::vector<Point>& samples = history.at(axis);
            if (samples.size() == remembered)
                samples.erase(samples.begin());
            for (Point& sample : samples)
                sample.x -= secondsSinceLast;
            samples.push_back({0, axis == 0 ? place.x : place.y});
            trends.at(axis) = fitTrend(samples, samples.size() > 2 ? 2 : 1, 0);
        }
        if (const auto& [across, down] = trends; across && down)
            track.velocity = {across->derivatives[1], down->derivatives[1]};
    }

    bool isConfirmed() const { return motion.sightings >= sightingsToConfirm; }

    /// It outlives its last detection by more frames once it has proved itself.
    bool outlivesGap() const
    {
        constexpr int minGap = 5;
        constexpr int maxGap = 10;
        constexpr int sightingsPerFrame = 4;
        return motion.missed <= std::clamp(motion.sightings / sightingsPerFrame, minGap, maxGap);
    }

    /// Bridges the outer rim while, for a few frames, one steady inner rim stands in for it.
    Pose withOuterRim(Pose seen)
    {
        constexpr double rimSpacing = 0.06; // Of the radius.
        constexpr std::size_t maxFrames = 3;
        const bool isSmaller = seen.radius < (1 - rimSpacing) * std::min(motion.pose.radius, motion.expectedRadius());
        const bool isSteady = innerRims.empty() || std::abs(seen.radius / innerRims.back() - 1) < rimSpacing;
        if (!isConfirmed() || !isSmaller || !isSteady || innerRims.size() == maxFrames) {
            innerRims.clear();
            return seen;
        }
        innerRims.push_back(seen.radius);
        motion.growth = 0;
        return {seen.place, motion.pose.radius};
    }
};

/// How far a shape's place and radius may be from a track's prediction.
struct Gate {
    double place = 0;
    double radius = 0;
};

Gate usualGate(const TrackState& state, const MotionModel& model, Step step)
{
    const Motion& motion = state.motion;
    return {model.tolerance(motion.pose) + length(motion.velocity) * step.seconds, model.radiusTolerance(motion.pose)};
}

/// For a track that has just lost its shape: it may have started fast, bounced or been struck. `spacing` is the usual
/// distance between shapes, well within which a newcomer is seldom another thing.
std::optional<Gate> jumpGate(const TrackState& state, const MotionModel& model, Step step, double spacing)
{
    constexpr int maxMissed = 3;
    constexpr double spacingShare = 0.4;
    constexpr double blowReaches = 4;
    constexpr double maxGrowth = 0.25;
    const Motion& motion = state.motion;
    if (motion.missed > maxMissed || (state.isConfirmed() && !model.isWholeObject()))
        return std::nullopt;
    const double reversal = 2 * length(motion.velocity) * motion.unseenSeconds;
    const double blow = model.tolerance(motion.pose) * (motion.missed == 1 ? blowReaches : 1);
    const double limit = spacingShare * spacing * std::sqrt(step.frames);
    return Gate{std::max(model.tolerance(motion.pose), state.isConfirmed() ? std::min(reversal + blow, limit) : limit),
                std::max(model.radiusTolerance(motion.pose), maxGrowth * motion.pose.radius)};
}

bool hasLeft(const Pose& pose, Size frame)
{
    const auto [x, y] = pose.place;
    return std::min({x, y, frame.width - x, frame.height - y}) < -pose.radius;
}

/// The tracks of one kind, and of those that its shapes may turn into.
class TrackSet {
public:
    struct Context {
        const MotionModels& models;
        Size frame;
        Step step;
        bool mayBridge = false;
    };

    /// If the frame comes again, `undone` is what it made of these tracks the last time. Shapes that were new then
    /// keep their identities.
    std::vector<Detection> update(std::span<const Candidate> shapes, const Context& context, TrackSet undone,
                                  int& lastSerial)
    {
        std::erase_if(undone.m_tracks, [](const TrackState& state) { return !state.isNew; });
        for (TrackState& state : m_tracks) {
            state.motion.predict(context.step.seconds * std::min(1.0, longestStep / context.step.frames));
            state.track.raw.reset();
            state.isNew = false;
        }
        std::vector<std::optional<std::size_t>> matches(shapes.size());
        match(shapes, context, matches,
              [&](auto& state, auto& model) { return usualGate(state, model, context.step); });
        const std::vector<std::optional<std::size_t>> asPredicted = matches;
        const double spacing =
            std::sqrt(static_cast<double>(context.frame.area()) / std::max(1.0, static_cast<double>(shapes.size())));
        if (context.mayBridge)
            match(shapes, context, matches,
                  [&](auto& state, auto& model) { return jumpGate(state, model, context.step, spacing); });

        std::vector<std::optional<std::size_t>> repeats(shapes.size());
        undone.match(shapes, context, repeats, [](auto& state, auto& model) { return usualGate(state, model, {}); });

        std::vector<TrackState> next;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const MotionModel& model = *context.models.at(kindIndexOf(shapes[i]));
            double unseenSeconds = 0;
            if (const auto matched = matches[i]) {
                TrackState& state = m_tracks[*matched];
                unseenSeconds = state.motion.unseenSeconds;
                if (!asPredicted[i] && !state.isConfirmed())
                    state.motion.sightings = 1; // Jumps alone confirm nothing.
                const Pose seen = model.pose(shapes[i].shape, state.motion.pose);
                state.motion.correct(model.hidesInnerRims() ? state.withOuterRim(seen) : seen);
                next.push_back(state);
            } else {
                const std::optional<std::size_t> repeat = repeats[i];
                const int serial = repeat ? undone.m_tracks[*repeat].serial : ++lastSerial;
                next.push_back({serial, {}, {}, {model.pose(shapes[i].shape, {}), {}}});
            }
            next.back().smoothed = shapes[i];
            next.back().track.raw = shapes[i].shape;
            if (model.leavesTrail())
                next.back().addSighting(model.pose(shapes[i].shape, {}).place, unseenSeconds);
        }
        std::ranges::copy_if(m_tracks, std::back_inserter(next), [&](const TrackState& state) {
            return context.mayBridge && state.motion.missed > 0 && state.outlivesGap();
        });
        m_tracks = std::move(next);
        return report(context);
    }

private:
    using Pair = std::tuple<double, std::size_t, std::size_t>; ///< Cost, track and shape.
    using GateOf = std::function<std::optional<Gate>(const TrackState&, const MotionModel&)>;

    std::vector<Detection> report(const Context& context)
    {
        std::vector<Detection> detections;
        for (TrackState& state : m_tracks) {
            const MotionModel& model = *context.models.at(kindIndexOf(state.smoothed));
            model.moveTo(state.motion.pose, state.smoothed.shape);
            std::vector<Point>& trail = state.track.trail;
            if (trail.size() == trailLength)
                trail.erase(trail.begin());
            if (model.leavesTrail())
                trail.push_back(state.motion.pose.place);
            const bool isGone = model.leavesTrail() && hasLeft(state.motion.pose, context.frame);
            if (state.track.raw || (state.isConfirmed() && !isGone))
                detections.push_back({state.smoothed, {kindIndexOf(state.smoothed), state.serial}, 0, state.track, {}});
        }
        return detections;
    }

    /// Gives the shapes that have no track yet one that is still free, one to one and the best pair first.
    void match(std::span<const Candidate> shapes, const Context& context,
               std::vector<std::optional<std::size_t>>& matches, const GateOf& gateOf) const
    {
        // Only their radii tell concentric rings apart, so those weigh most.
        constexpr double radiusWeight = 2;
        constexpr double missedWeight = 0.05;
        if (m_tracks.empty())
            return;
        const MotionModels& models = context.models;

        // Sorted along one axis, so that thousands need not all be compared with each other.
        std::vector<std::pair<double, std::size_t>> sorted;
        std::vector<bool> taken(m_tracks.size());
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const MotionModel& model = *models.at(kindIndexOf(shapes[i]));
            if (const auto track = matches[i])
                taken[*track] = true;
            else
                sorted.emplace_back(model.sortKey(model.pose(shapes[i].shape, {})), i);
        }
        std::ranges::sort(sorted);

        std::vector<Pair> pairs;
        for (std::size_t track = 0; track < m_tracks.size(); ++track) {
            const Motion& motion = m_tracks[track].motion;
            const MotionModel& model = *models.at(kindIndexOf(m_tracks[track].smoothed));
            const std::optional<Gate> gate = taken[track] ? std::nullopt : gateOf(m_tracks[track], model);
            if (!gate)
                continue;
            const double key = model.sortKey(motion.pose);
            for (auto it = std::ranges::lower_bound(sorted, std::pair{key - gate->place, std::size_t{0}});
                 it != sorted.end() && it->first <= key + gate->place; ++it) {
                const Shape& shape = shapes[it->second].shape;
                const auto [place, radius] = models.at(shape.index())->pose(shape, motion.pose);
                const double moved = distance(place, motion.pose.place) / gate->place;
                const double grown =
                    std::min(std::abs(radius - motion.pose.radius), std::abs(radius - motion.expectedRadius())) /
                    gate->radius;
                if (moved <= 1 && grown <= 1)
                    pairs.emplace_back(moved + radiusWeight * grown + missedWeight * motion.missed, track, it->second);
            }
        }
        std::ranges::sort(pairs);
        for (const auto& [cost, track, shape] : pairs) {
            if (!taken[track] && !matches[shape]) {
                taken[track] = true;
                matches[shape] = track;
            }
        }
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
    FrameClock clock;
    Step step;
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
    const auto order = std::tie(frame.index, frame.timeSeconds) <=> std::tie(state.last.index, state.last.timeSeconds);
    const bool isRepeat = std::is_eq(order) && frame.source == state.last.source;
    Memory undone;
    if (frame.size != state.last.size || frame.isMirrored != state.last.isMirrored || std::is_lt(order)) {
        state.before = state.after = {};
        state.clock = {};
    } else if (!isRepeat) {
        state.before = state.after;
        state.step = state.clock.step(state.last, frame);
    } else if (result.params == state.after.params && result.kept == state.lastShapes) {
        return state.detections;
    } else {
        undone = std::exchange(state.after, state.before);
    }
    state.last = frame;
    state.last.pixels.reset();
    state.lastShapes = result.kept;

    // What goes when a parameter changes has been turned down, not missed.
    const bool sameParams = std::exchange(state.after.params, result.params) == result.params;
    state.detections.clear();
    MotionModels models;
    const TrackSet::Context context{models, frame.size, state.step, sameParams && state.step.frames <= longestStep};
    std::array<std::vector<Candidate>, kindCount> families;
    for (const Kind* kind : kinds()) {
        models.at(kind->index()) = kind->motionModel(result.params, frame.size);
        std::ranges::copy(std::ranges::equal_range(result.kept, kind->index(), {}, kindIndexOf),
                          std::back_inserter(families.at(familyOf(*kind))));
    }
    for (std::size_t kind = 0; kind < kindCount; ++kind) {
        const std::vector<Candidate>& shapes = families.at(kind);
        std::ranges::move(models.at(kind) ? state.after.kinds.at(kind).update(
                                                shapes, context, std::move(undone.kinds.at(kind)), state.lastSerial)
                                          : untracked(shapes),
                          std::back_inserter(state.detections));
    }
    std::ranges::stable_sort(state.detections, {}, [](const Detection& detection) { return detection.id.kind; });
    return state.detections;
}

} // namespace houghscope
