#pragma once

#include "app/io/warning_tally.h"
#include "app/window/whole_run/whole_run.h"
#include "ui/panels/series_plot.h"

namespace houghscope {

/// What a WholeRun has found so far. Corrections apply afterwards, so that making one needs no new run.
class RunResults {
public:
    /// Something to plot of one shape.
    struct Property {
        QString title;
        std::function<double(const Detection&)> read;
        // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
        QString unit = {};
        /// For a property of its motion, in place of `read`: from the place, the velocity and the acceleration.
        double (*ofMotion)(const std::array<Point, 3>&) = nullptr;
    };

    explicit RunResults(Params params = {}, Corrections corrections = {});

    void append(WholeRun::News news);
    /// Moving the axes needs no new run.
    void setAxes(const std::optional<Axes>& axes) { m_params.axes = axes; }
    void setCorrections(const Corrections& corrections);

    const Params& params() const { return m_params; }
    const Corrections& corrections() const { return m_corrections; }
    const std::vector<WholeRun::Fault>& faults() const { return m_faults; }
    const WarningTally& warnings() const { return m_warnings; }
    std::size_t frameCount() const { return m_frames.size(); }
    /// One more than the last index that was tried.
    std::int64_t reached() const;
    /// The file of the frame at this index; empty if there is none.
    std::string sourceAt(std::int64_t index) const;

    /// One for each kind that was sought.
    const std::vector<SeriesPlot::Series>& counts() const { return m_counts; }
    /// Such as "3 to 7 circles".
    QString countsText() const;

    /// Takes up the shape that is `shown` at this index, and follows it both ways. False if that changes nothing.
    bool follow(const Detection& shown, std::int64_t index);
    /// Follows the shape that strays farthest from where it was first seen.
    void followMover();
    /// A frame's index and the followed shape there, by which another run can take it up.
    std::optional<std::pair<std::int64_t, Detection>> firstFollowed() const;
    /// Whether that shape was lost in most frames of a video, which tracking would help.
    bool needsTracking() const { return !m_params.track && !times().empty() && 2 * m_path.size() < m_frames.size(); }
    /// Measures the motion from this other shape instead, or again from the origin. False if that changes nothing.
    bool measureFrom(const std::optional<Detection>& shown, std::int64_t index);
    /// Of each frame, in seconds; empty if they have none.
    std::vector<double> times() const;
    /// As it was detected, unsmoothed.
    std::optional<Shape> followedAt(std::int64_t index) const;
    /// None until a shape is followed.
    std::vector<Property> properties() const;
    SeriesPlot::Series seriesOf(const Property& property) const;

    /// As CSV or JSON Lines, by the extension. Throws OutputError.
    void save(const QString& path) const;

private:
    using Path = std::map<std::int64_t, Detection>;

    const Analysis* frameAt(std::int64_t index) const;
    Analysis corrected(const Analysis& frame) const;
    void count(const Analysis& frame);
    /// Empty if the run has no such shape.
    Path pathOf(const Detection& shown, std::int64_t index) const;
    static void followThrough(const Analysis& frame, Detection& last, Path& path);
    SeriesPlot::Series motionOf(const Property& property) const;

    Params m_params;
    Corrections m_corrections;
    std::vector<std::shared_ptr<const Analysis>> m_frames; ///< Shared, so that a copy for saving is cheap.
    std::vector<WholeRun::Fault> m_faults;
    WarningTally m_warnings;
    std::vector<SeriesPlot::Series> m_counts;
    Path m_path;
    Path m_origin;
};

/// Before smoothing, if it was seen in this frame.
Shape rawShapeOf(const Detection& detection);

} // namespace houghscope
