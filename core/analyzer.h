#pragma once

#include "core/classes.h"
#include "core/derived.h"
#include "core/inspection.h"
#include "core/pipeline.h"

#include <compare>

namespace houghscope {

/// Tells the detections of a frame apart, whatever is removed. With tracking it lasts from frame to frame.
struct Identity {
    std::size_t kind = 0; ///< Shape::index().
    int serial = 0;       ///< From 1, or from -1 down for added shapes. A tracked shape's is never used again.

    auto operator<=>(const Identity&) const = default;
};

struct Track {
    std::optional<Shape> raw; ///< This frame's shape before smoothing; none while a gap is being bridged.
    std::vector<Point> trail; ///< Recent centres, oldest first, for a kind that has one.
    /// In pixels a second, for a kind that has a trail, from its second sighting on.
    std::optional<Point> velocity = std::nullopt;

    bool operator==(const Track&) const = default;
};

/// A candidate that was kept, as tracking and corrections leave it.
struct Detection : Candidate {
    Identity id;
    int number = 0; ///< Its label: the serial if it is tracked, and otherwise its rank before corrections, from 1.
    std::optional<Track> track;
    std::optional<double> realSize;            ///< Its diameter or length in the scale's unit, if there is a scale.
    std::optional<Shape> world = std::nullopt; ///< In real coordinates, if there are any; see hasWorld().
    bool isAdded = false;                      ///< By a person, so it has neither significance nor other quality.
    std::optional<Point> worldVelocity = std::nullopt;
    std::optional<Appearance> appearance = std::nullopt; ///< Of a closed shape, while classes are on.

    bool operator==(const Detection&) const = default;
};

/// A shape that a person has struck from one picture or video.
struct Removal {
    std::string source;
    Shape shape;

    bool operator==(const Removal&) const = default;
};

/// A shape that a person has drawn in. It gives way to a detection of the same shape, so nothing counts twice.
struct Addition {
    std::string source;
    std::optional<std::int64_t> frame; ///< None for a single picture, which has another index in its folder.
    Shape shape;
    std::optional<Segment> extent = std::nullopt; ///< As in Candidate.

    bool operator==(const Addition&) const = default;
};

/// A shape that a person has moved to another class.
struct Reclassification {
    std::string source;
    Shape shape;
    std::string className;

    bool operator==(const Reclassification&) const = default;
};

struct Corrections {
    std::vector<Removal> removals;
    // NOLINTBEGIN(readability-redundant-member-init): lets them be left out.
    std::vector<Addition> additions = {};
    std::vector<Reclassification> reclassifications = {};
    // NOLINTEND(readability-redundant-member-init)

    bool operator==(const Corrections&) const = default;
};

/// A finished result.
struct Analysis {
    struct Removed {
        Detection detection;
        Removal cause;
    };

    Result result; ///< As the pipeline gave it, before tracking and corrections.
    /// Kind by kind: strongest first, then those that tracking bridges, then those that were added.
    std::vector<Detection> detections;
    std::vector<Removed> removed;
    std::optional<Inspection> inspection = std::nullopt;
    // NOLINTBEGIN(readability-redundant-member-init): lets them be left out.
    Counts counts = {};                    ///< Of the whole frame, while classes are on.
    std::vector<Counts> regionCounts = {}; ///< Of each named region, and then of each well.
    Derived derived = {};
    // NOLINTEND(readability-redundant-member-init)
};

/// The line that `houghscope detect` prints, or `houghscope inspect` if there is an inspection. It ends in a newline.
std::string toJson(const Analysis& analysis);

/// Turns frames into finished results: it runs the pipeline, tracks, applies corrections and adds real sizes.
/// Synchronous, and to be used by one thread at a time. Every call may throw an Error.
class Analyzer {
public:
    /// Without a device it can do nothing until setDevice().
    explicit Analyzer(const std::optional<Device>& device = std::nullopt);
    Analyzer(Analyzer&&) noexcept;
    Analyzer& operator=(Analyzer&&) noexcept;
    ~Analyzer();

    /// The same frame again, as when a slider moves during a pause, replaces its last result. Tracking goes by
    /// Frame::timeSeconds, or where that stands still by Frame::index at 30 a second. Frames may be dropped; after a
    /// step back or a change of size every shape is new.
    Analysis run(const Frame& frame, const Params& params, const Corrections& corrections = {});
    /// Runs with the plan's parameters, then locates its part and fills in Analysis::inspection.
    Analysis inspect(const Frame& frame, const Plan& plan, const Corrections& corrections = {});
    /// The same for a frame that has been run with those parameters.
    Inspection inspect(const Analysis& analysis, const Plan& plan);

    /// The next frame does not follow the last, so every shape will be new.
    void restart();

    /// For looking into the last run. Throws DeviceError while there is no device.
    Pipeline& pipeline();
    /// Goes on with another device, or gives this one up until the next call. Identities are kept.
    void setDevice(const std::optional<Device>& device);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace houghscope
