#include "app/window/whole_run/run_results.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "core/detections.h"
#include "core/export.h"
#include "core/kind.h"
#include "core/trend.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/motion.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/overlay/to_qt.h"

namespace houghscope {
namespace {

/// Where tracking only bridged a gap, the detector has failed, and a plot should show it.
bool wasSeen(const Detection& detection)
{
    return !detection.track || detection.track->raw;
}

std::int64_t indexOf(const std::shared_ptr<const Analysis>& frame)
{
    return frame->result.frame.index;
}

std::vector<RunResults::Property> motionProperties(const QString& whose, const QString& unit, bool hasTimes)
{
    using State = const std::array<Point, 3>&;
    std::vector<RunResults::Property> all{{"x", {}, unit, [](State state) { return state[0].x; }},
                                          {"y", {}, unit, [](State state) { return state[0].y; }},
                                          {"Speed", {}, unit + "/s", [](State state) { return length(state[1]); }},
                                          {"vx", {}, unit + "/s", [](State state) { return state[1].x; }},
                                          {"vy", {}, unit + "/s", [](State state) { return state[1].y; }},
                                          {"ax", {}, unit + "/s²", [](State state) { return state[2].x; }},
                                          {"ay", {}, unit + "/s²", [](State state) { return state[2].y; }}};
    all.resize(hasTimes ? all.size() : 2);
    for (RunResults::Property& property : all)
        property.title += whose + ", " + property.unit;
    return all;
}

} // namespace

Shape rawShapeOf(const Detection& detection)
{
    return detection.track ? detection.track->raw.value_or(detection.shape) : detection.shape;
}

RunResults::RunResults(Params params, Corrections corrections)
    : m_params(std::move(params))
    , m_corrections(std::move(corrections))
{
    for (const Kind* kind : kinds()) {
        if (kind->isSought(m_params))
            m_counts.push_back(
                {countedName(*kind, false), countedName(*kind, true), QColor::fromRgb(kind->colour), {}, true});
    }
}

void RunResults::append(WholeRun::News news)
{
    for (Analysis& frame : news.frames) {
        count(frame);
        m_warnings.add(frame.result);
        for (Path* path : {&m_path, &m_origin}) {
            if (!path->empty()) {
                Detection last = path->rbegin()->second;
                followThrough(frame, last, *path);
            }
        }
        m_frames.push_back(std::make_shared<const Analysis>(std::move(frame)));
    }
    std::ranges::move(news.faults, std::back_inserter(m_faults));
}

void RunResults::setCorrections(const Corrections& corrections)
{
    if (std::exchange(m_corrections, corrections) == corrections)
        return;
    for (const auto& frame : m_frames)
        count(*frame);
}

std::int64_t RunResults::reached() const
{
    return 1 +
           std::max(m_frames.empty() ? -1 : indexOf(m_frames.back()), m_faults.empty() ? -1 : m_faults.back().index);
}

std::string RunResults::sourceAt(std::int64_t index) const
{
    const Analysis* frame = frameAt(index);
    return frame ? frame->result.frame.source : "";
}

QString RunResults::countsText() const
{
    QStringList parts;
    for (const SeriesPlot::Series& series : m_counts) {
        std::vector<double> counts = series.values;
        std::erase_if(counts, [](double count) { return std::isnan(count); });
        if (counts.empty())
            continue;
        const auto [minimum, maximum] = std::ranges::minmax(counts);
        parts << (minimum == maximum ? QString() : QString("%1 to ").arg(minimum)) + series.named(maximum);
    }
    return parts.join(" · ");
}

RunResults::Path RunResults::pathOf(const Detection& shown, std::int64_t index) const
{
    const Analysis* frame = frameAt(index);
    if (!frame)
        return {};
    // The window's own tracks begin anew at each jump, so their identities are not the run's.
    const auto own = std::ranges::find_if(frame->detections, [&](const Detection& one) {
        return isSameShape(rawShapeOf(one), rawShapeOf(shown), frame->result.frame.size);
    });
    if (own == frame->detections.end())
        return {};
    if (followedAt(index) == rawShapeOf(*own))
        return m_path;

    Path path{{index, *own}};
    const auto place = std::ranges::lower_bound(m_frames, index, {}, indexOf);
    Detection last = *own;
    std::for_each(place + 1, m_frames.end(), [&](const auto& later) { followThrough(*later, last, path); });
    last = *own;
    std::for_each(std::reverse_iterator(place), m_frames.rend(),
                  [&](const auto& earlier) { followThrough(*earlier, last, path); });
    return path;
}

bool RunResults::follow(const Detection& shown, std::int64_t index)
{
    const Path path = pathOf(shown, index);
    return !path.empty() && std::exchange(m_path, path) != path;
}

void RunResults::followMover()
{
    std::map<Identity, std::pair<const Analysis*, const Detection*>> firsts;
    std::pair<const Analysis*, const Detection*> mover;
    double farthest = 0;
    for (const auto& frame : m_frames) {
        for (const Detection& one : frame->detections) {
            const Size size = frame->result.frame.size;
            if (const std::optional<Point> place = placeOf(one, {}, size)) {
                const auto first = firsts.try_emplace(one.id, frame.get(), &one).first->second;
                const double way = distance(*place, placeOf(*first.second, {}, size).value_or(*place));
                mover = way > farthest ? first : mover;
                farthest = std::max(farthest, way);
            }
        }
    }
    if (farthest > 0)
        follow(*mover.second, mover.first->result.frame.index);
}

std::optional<std::pair<std::int64_t, Detection>> RunResults::firstFollowed() const
{
    return m_path.empty() ? std::nullopt : std::optional(*m_path.begin());
}

bool RunResults::measureFrom(const std::optional<Detection>& shown, std::int64_t index)
{
    const Path path = shown ? pathOf(*shown, index) : Path();
    return std::exchange(m_origin, path) != path;
}

std::vector<double> RunResults::times() const
{
    std::vector<double> seconds;
    for (const auto& frame : m_frames)
        seconds.resize(indexOf(frame) + 1, frame->result.frame.timeSeconds);
    return !seconds.empty() && seconds.back() > seconds.front() ? seconds : std::vector<double>();
}

std::optional<Shape> RunResults::followedAt(std::int64_t index) const
{
    const auto found = m_path.find(index);
    return found == m_path.end() ? std::nullopt : std::optional(rawShapeOf(found->second));
}

std::vector<RunResults::Property> RunResults::properties() const
{
    if (m_path.empty())
        return {};
    const Kind& kind = kindOf(m_path.begin()->second.shape);
    const QString whose = " of the " + toQt(kind.name);
    std::vector<Property> all;
    // The scale may be for only some of the pictures, or for none of them.
    const bool isReal = std::ranges::all_of(m_path, [](const auto& step) { return step.second.realSize.has_value(); });
    const QString unit = sizeUnit(isReal ? m_params.scale : ScaleParams());
    if (!kind.size.key.empty())
        all.push_back({toQt(kind.size.title) + whose + ", " + unit,
                       [&kind, isReal](const Detection& one) {
                           return isReal ? one.realSize.value_or(0) : kind.sizeOf(one.shape, Scale({}));
                       },
                       unit});
    const bool hasPlace = kind.geometry.front().key == "x";
    if (hasPlace)
        std::ranges::copy(motionProperties(m_origin.empty() ? whose : " from the other", unit, !times().empty()),
                          std::back_inserter(all));
    for (const Field& field : std::span(kind.geometry).subspan(hasPlace ? 2 : 0))
        all.push_back({toQt(field.key) + whose, [&field](const Detection& one) { return field.read(one.shape); }});
    return all;
}

/// Velocity and acceleration are those of a parabola through a few frames on either side.
SeriesPlot::Series RunResults::motionOf(const Property& property) const
{
    constexpr std::ptrdiff_t neighbours = 3;
    std::vector<std::int64_t> indices;
    std::vector<Point> xs;
    std::vector<Point> ys;
    for (const auto& [index, detection] : m_path) {
        const Result& result = frameAt(index)->result;
        Params params = result.resolved;
        params.axes = m_params.axes;
        const std::optional<Point> place = placeOf(detection, params, result.frame.size);
        std::optional<Point> origin = m_origin.empty() ? std::optional(Point()) : std::nullopt;
        if (const auto other = m_origin.find(index); other != m_origin.end())
            origin = placeOf(other->second, params, result.frame.size);
        if (place && origin) {
            indices.push_back(index);
            xs.push_back({result.frame.timeSeconds, place->x - origin->x});
            ys.push_back({result.frame.timeSeconds, place->y - origin->y});
        }
    }
    SeriesPlot::Series series{{}, {}, shapeColor(m_path.begin()->second.shape), {}};
    series.unit = property.unit;
    // Each end of a known length is placed to half a pixel. A pixel's own size is taken as exact.
    for (const ScaleReference& reference : m_params.scale.references)
        series.scaleError = std::max(series.scaleError, reference.pixels > 1 ? std::sqrt(0.5) / reference.pixels : 0);
    const std::ptrdiff_t count = std::min(2 * neighbours + 1, std::ssize(xs));
    for (std::ptrdiff_t i = 0; i < std::ssize(xs); ++i) {
        const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(i - neighbours, 0, std::ssize(xs) - count);
        const Trend none{0, {std::nan(""), std::nan(""), std::nan("")}};
        const auto across = fitTrend(std::span(xs).subspan(first, count), 2, xs[i].x).value_or(none).derivatives;
        const auto down = fitTrend(std::span(ys).subspan(first, count), 2, xs[i].x).value_or(none).derivatives;
        series.put(indices[i], property.ofMotion({{{xs[i].y, ys[i].y}, {across[1], down[1]}, {across[2], down[2]}}}));
    }
    return series;
}

SeriesPlot::Series RunResults::seriesOf(const Property& property) const
{
    if (property.ofMotion != nullptr)
        return motionOf(property);
    const Kind& kind = kindOf(m_path.begin()->second.shape);
    SeriesPlot::Series series{{}, {}, QColor::fromRgb(kind.colour), {}};
    series.unit = property.unit;
    for (const auto& [index, detection] : m_path) {
        if (&kindOf(detection.shape) == &kind && wasSeen(detection))
            series.put(index, property.read(detection));
    }
    return series;
}

void RunResults::save(const QString& path) const
{
    const auto format = hasExtension(path, {"csv"}) ? ExportFormat::Csv : ExportFormat::JsonLines;
    if (RoiSet rois; hasExtension(path, {"zip"})) {
        for (const auto& frame : m_frames)
            rois.add(corrected(*frame), static_cast<int>(indexOf(frame)) + 1);
        saveFile(path, rois.zip());
        return;
    }
    OutputFile file(path);
    file.write(exportHeader(format, m_params));
    for (const auto& frame : m_frames)
        file.write(exportFrame(format, corrected(*frame)));
    file.commit();
}

const Analysis* RunResults::frameAt(std::int64_t index) const
{
    const auto found = std::ranges::equal_range(m_frames, index, {}, indexOf);
    return found.empty() ? nullptr : found.front().get();
}

Analysis RunResults::corrected(const Analysis& frame) const
{
    Result result = frame.result;
    result.params.axes = result.resolved.axes = m_params.axes;
    Analysis analysis = finished(std::move(result), frame.detections, m_corrections);
    analysis.derived.tiltDeg = frame.derived.tiltDeg;
    return analysis;
}

void RunResults::count(const Analysis& frame)
{
    std::array<double, kindCount> counts{};
    // Counts do not need what the lines make, which is slow.
    Result result = frame.result;
    result.params.derive.reset();
    const Analysis analysis = finished(std::move(result), frame.detections, m_corrections);
    for (const Detection& detection : analysis.detections)
        counts.at(detection.id.kind) += wasSeen(detection) ? 1 : 0;
    auto series = m_counts.begin();
    for (const Kind* kind : kinds()) {
        if (kind->isSought(m_params))
            (series++)->put(frame.result.frame.index, counts.at(kind->index()));
    }
    // Those of the classes follow.
    const std::ptrdiff_t kindsSought = series - m_counts.begin();
    for (SeriesPlot::Series& one : std::span(m_counts).subspan(kindsSought))
        one.put(frame.result.frame.index, 0);
    for (const ClassCount& one : analysis.counts.classes) {
        const QString name = "× " + toQt(one.name);
        if (std::ranges::count(m_counts, name, &SeriesPlot::Series::name) == 0)
            m_counts.push_back({name, name, classColor(one.name, m_counts.size() - kindsSought), {}, true});
        std::ranges::find(m_counts, name, &SeriesPlot::Series::name)->put(frame.result.frame.index, one.count);
    }
}

void RunResults::followThrough(const Analysis& frame, Detection& last, Path& path)
{
    if (const Detection* found = followed(last, frame))
        path[frame.result.frame.index] = last = *found;
}

} // namespace houghscope
