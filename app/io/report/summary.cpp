#include "app/io/report/summary.h"

#include "app/io/report/charts.h"
#include "app/io/report/frame_section.h"
#include "app/io/report/html.h"
#include "core/trend.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/motion.h"

#include <numeric>

namespace houghscope {
namespace {

using namespace html;

const QStringList figureNames{"Mean", "Standard deviation", "Least", "Median", "Most"};

/// In the order of figureNames. The deviation is the sample's.
QStringList figuresOf(std::vector<double> values)
{
    if (values.empty())
        return {figureNames.size(), "–"};
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return {figure(mean), count > 1 ? QString::number(std::sqrt(squares / (count - 1)), 'g', 3) : "–",
            figure(values.front()), figure(std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2])),
            figure(values.back())};
}

} // namespace

void Summary::add(const Analysis& analysis)
{
    const QString unit = sizeUnit(analysis.result.resolved.scale).toHtmlEscaped();
    if (m_frames++ == 0) {
        m_sought = analysis.result.params.soughtKinds();
        m_unit = unit;
    }
    m_mixesUnits = m_mixesUnits || unit != m_unit;
    std::array<std::size_t, kindCount> counts{};
    for (const Detection& detection : analysis.detections) {
        ++counts.at(detection.id.kind);
        m_added += detection.isAdded ? 1 : 0;
        const Frame& frame = analysis.result.frame;
        if (const auto place =
                detection.track ? placeOf(detection, analysis.result.resolved, frame.size) : std::nullopt) {
            auto& [across, down] = m_paths[{frame.source, detection.number}];
            across.push_back({frame.timeSeconds, place->x});
            down.push_back({frame.timeSeconds, place->y});
        }
        const double size = kindOf(detection.shape).sizeOf(detection.world.value_or(detection.shape), Scale({}));
        if (const double real = detection.realSize.value_or(size); unit == m_unit && std::isfinite(real))
            m_shapes.at(detection.id.kind).sizes.push_back(real);
    }
    for (std::size_t kind = 0; kind < kindCount; ++kind) {
        m_counts[kind] += counts[kind];
        m_shapes[kind].counts.push_back(static_cast<int>(counts[kind]));
    }
    m_removed += analysis.removed.size();
    for (const ClassCount& one : analysis.counts.classes)
        m_classes[one.name] += one.count;
    m_inspects = m_inspects || analysis.inspection;
}

void Summary::addPart(const Inspection& inspection)
{
    ++m_parts;
    m_failedParts += inspection.passes ? 0 : 1;
    m_checks.resize(inspection.checks.size());
    auto outcomes = m_checks.begin();
    for (const CheckResult& outcome : inspection.checks) {
        outcomes->check = outcome.check;
        if (outcome.measurement)
            outcomes->values.push_back(outcome.measurement->value);
        (outcomes++)->failures += outcome.passes ? 0 : 1;
    }
}

QString Summary::headline(const QString& noun) const
{
    QStringList counts;
    for (const Kind* kind : kinds()) {
        if (const std::size_t count = m_counts.at(kind->index()); m_sought[kind->index()])
            counts << QString::number(count) + ' ' + countedName(*kind, count == 1);
    }
    const QString all = QString("%1 %2s").arg(m_frames).arg(noun);
    QString text = element("p class=counts", counts.join(" · ") + (m_frames > 1 ? " in " + all : ""));
    const QString parts = QString(m_parts == 1 ? "%1 part" : "%1 parts").arg(m_parts);
    if (m_failedParts > 0)
        text += element(R"(p class="counts fail")",
                        m_frames > 1 ? QString("✗ FAIL: %1 of ").arg(m_failedParts) + parts : "✗ FAIL");
    else if (m_parts > 0)
        text += element(R"(p class="counts pass")", m_frames > 1 ? "✓ PASS: " + parts : "✓ PASS");
    else if (m_inspects)
        text += element(R"(p class="counts fail")", "No part came into view");
    if (m_added + m_removed > 0)
        text +=
            element("p class=note", QString("Corrected by hand: %1 added, %2 removed.").arg(m_added).arg(m_removed));
    if (m_mixesUnits)
        text += element("p class=fail", "The calibration does not fit every picture. The figures and histograms of "
                                        "sizes cover only those measured in " +
                                            m_unit + '.');
    return text;
}

QString Summary::sections(const QString& noun) const
{
    QString text = checksSection() + classesSection() + motionSection();
    for (const Kind* kind : kinds())
        text += shapesSection(*kind, noun);
    return text;
}

QString Summary::shapesSection(const Kind& kind, const QString& noun) const
{
    const auto& [sizes, counts] = m_shapes.at(kind.index());
    if (sizes.empty())
        return {};
    const auto [fewest, maximum] = std::ranges::minmax(counts);
    const bool isAngle = kind.size.key.empty();
    QString rows = row({"Count", QString::number(m_counts.at(kind.index()))});
    if (m_frames > 1)
        rows += row({"In a " + noun,
                     fewest == maximum ? QString::number(maximum) : QString("%1 to %2").arg(fewest).arg(maximum)});
    // Angles of 1 and 179 degrees have no mean of 90.
    const QStringList figures = isAngle ? QStringList() : figuresOf(sizes);
    if (!isAngle)
        rows += element("tr", element("th colspan=2", escaped(kind.size.title)));
    for (qsizetype i = 0; i < figures.size(); ++i)
        rows += row({figureNames[i], figures[i] + "&nbsp;" + m_unit});
    const QString caption = escaped(kind.size.title) + ", " + (isAngle ? "°" : m_unit);
    QString charts = histogram(sizes, caption, kind.colour);
    if (fewest != maximum)
        charts += countPlot(counts, escaped(kind.title) + " in each " + noun, kind.colour);
    return element("h2", escaped(kind.title)) +
           element("div class=sizes", element("div", element("table", rows)) + element("div class=charts", charts));
}

QString Summary::classesSection() const
{
    QString rows;
    for (const auto& [name, count] : m_classes)
        rows += row({escaped(name), QString::number(count)});
    return m_classes.empty() || m_frames == 1 ? "" : element("h2", "Classes") + table({"Class", "Count"}, rows);
}

QString Summary::motionSection() const
{
    constexpr std::size_t minFrames = 8;
    constexpr int maxPaths = 50;
    QString rows;
    int count = 0;
    for (const auto& [key, path] : m_paths) {
        const auto& [xs, ys] = path;
        const std::optional<Trend> across = fitTrend(xs, 2, xs.front().x);
        const std::optional<Trend> down = fitTrend(ys, 2, xs.front().x);
        if (xs.size() < minFrames || !across || !down || ++count > maxPaths)
            continue;
        QStringList cells{QString::number(key.second),
                          QString("%1 to %2").arg(xs.front().x, 0, 'f', 2).arg(xs.back().x, 0, 'f', 2)};
        for (const std::size_t order : {1, 2})
            cells << withError(across->derivatives.at(order), across->errors.at(order))
                  << withError(down->derivatives.at(order), down->errors.at(order));
        rows += row(cells);
    }
    const QString speed = ", " + m_unit + "/s";
    return count == 0
               ? ""
               : element("h2", "Motion") +
                     element("p class=note", QString("A parabola through each whole track, for the first %1: the "
                                                     "velocity at its start, and the acceleration.")
                                                 .arg(std::min(count, maxPaths))) +
                     table({"Shape", "Seconds", "vx" + speed, "vy" + speed, "ax" + speed + "²", "ay" + speed + "²"},
                           rows);
}

QString Summary::checksSection() const
{
    // A single picture's checks are under it.
    if (m_checks.empty() || m_frames == 1)
        return {};
    QString rows;
    for (const auto& [check, values, failures] : m_checks)
        rows += row(QStringList{escaped(check.name), QString::number(failures),
                                QString::number(m_parts - std::ssize(values)), limitsText(check),
                                check.quantity == Quantity::Angle ? "°" : m_unit} +
                        figuresOf(values),
                    failures > 0 ? "class=fail" : "");
    return element("h2", "Checks") +
           table(QStringList{"Check", "Failed", "Not found", "Limits", "Unit"} + figureNames, rows);
}

} // namespace houghscope
