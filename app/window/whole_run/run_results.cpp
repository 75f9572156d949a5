#include "app/window/whole_run/run_results.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "core/detections.h"
#include "core/export.h"
#include "core/kind.h"
#include "ui/overlay/captions.h"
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
            m_counts.push_back({toQt(kind->plural), toQt(kind->name), QColor::fromRgb(kind->colour), {}, true});
    }
}

void RunResults::append(WholeRun::News news)
{
    for (Analysis& frame : news.frames) {
        count(frame);
        m_warnings.add(frame.result);
        if (!m_path.empty()) {
            Detection last = m_path.rbegin()->second;
            followThrough(frame, last);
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

bool RunResults::follow(const Detection& shown, std::int64_t index)
{
    const Analysis* frame = frameAt(index);
    if (!frame)
        return false;
    // The window's own tracks begin anew at each jump, so their identities are not the run's.
    const auto own = std::ranges::find_if(frame->detections, [&](const Detection& one) {
        return isSameShape(rawShapeOf(one), rawShapeOf(shown), frame->result.frame.size);
    });
    if (own == frame->detections.end() || followedAt(index) == rawShapeOf(*own))
        return false;
    m_path = {{index, *own}};
    const auto place = std::ranges::lower_bound(m_frames, index, {}, indexOf);
    Detection last = *own;
    std::for_each(place + 1, m_frames.end(), [&](const auto& later) { followThrough(*later, last); });
    last = *own;
    std::for_each(std::reverse_iterator(place), m_frames.rend(),
                  [&](const auto& earlier) { followThrough(*earlier, last); });
    return true;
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
    if (!kind.size.key.empty())
        all.push_back({toQt(kind.size.title) + whose + ", " + sizeUnit(isReal ? m_params.scale : ScaleParams()),
                       [&kind, isReal](const Detection& one) {
                           return isReal ? one.realSize.value_or(0) : kind.sizeOf(one.shape, Scale({}));
                       }});
    for (const Field& field : kind.geometry)
        all.push_back({toQt(field.key) + whose, [&field](const Detection& one) { return field.read(one.shape); }});
    return all;
}

SeriesPlot::Series RunResults::seriesOf(const Property& property) const
{
    const Kind& kind = kindOf(m_path.begin()->second.shape);
    SeriesPlot::Series series{{}, {}, QColor::fromRgb(kind.colour), {}};
    for (const auto& [index, detection] : m_path) {
        if (&kindOf(detection.shape) == &kind && wasSeen(detection))
            series.put(index, property.read(detection));
    }
    return series;
}

void RunResults::save(const QString& path) const
{
    const auto format = hasExtension(path, {"csv"}) ? ExportFormat::Csv : ExportFormat::JsonLines;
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
    return finished(frame.result, frame.detections, m_corrections);
}

void RunResults::count(const Analysis& frame)
{
    std::array<double, kindCount> counts{};
    for (const Detection& detection : corrected(frame).detections)
        counts.at(detection.id.kind) += wasSeen(detection) ? 1 : 0;
    auto series = m_counts.begin();
    for (const Kind* kind : kinds()) {
        if (kind->isSought(m_params))
            (series++)->put(frame.result.frame.index, counts.at(kind->index()));
    }
}

void RunResults::followThrough(const Analysis& frame, Detection& last)
{
    if (const Detection* found = followed(last, frame))
        m_path[frame.result.frame.index] = last = *found;
}

} // namespace houghscope
