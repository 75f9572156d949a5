#include "app/io/report/report.h"

#include "app/io/picture.h"
#include "app/io/report/frame_section.h"
#include "app/io/report/html.h"
#include "core/param_table.h"
#include "core/text.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/to_qt.h"

#include <QDateTime>
#include <QFileInfo>

#include <numeric>

namespace houghscope {
namespace {

using namespace html;

// The room of one sample.
constexpr double maxBytes = 16e6;
constexpr double maxShapeRows = 20'000;
constexpr double maxVideoFrames = 48;
constexpr double maxOverviewRows = 2048;
constexpr qsizetype maxFailures = 200;

bool fails(const Analysis& analysis)
{
    return analysis.inspection && gradeOf(*analysis.inspection) == Grade::Fail;
}

/// Names what failed.
QString outcomeOf(const Inspection& inspection)
{
    const bool fails = gradeOf(inspection) == Grade::Fail;
    return (fails ? "✗ FAIL: " + reasonsText(inspection) : verdictText(inspection)).toHtmlEscaped();
}

/// Without its folders, which are the sender's own affair.
QString nameOf(const QString& source)
{
    const QString name = QFileInfo(source).fileName();
    return escaped((name.isEmpty() ? source : name).toStdString());
}

} // namespace

void Report::Sample::add(Entry entry)
{
    if (takesNext())
        entries.push_back(std::move(entry));
    ++offered;
    const auto load = [this] {
        return std::transform_reduce(entries.begin(), entries.end(), 0.0, std::plus(), std::mem_fn(&Entry::load));
    };
    while (entries.size() > 1 && load() > 1) {
        for (std::size_t i = 2; i < entries.size(); i += 2)
            entries[i / 2] = std::move(entries[i]);
        entries.resize((entries.size() + 1) / 2);
        stride *= 2;
    }
}

void Report::fetch(Pipeline& pipeline, const Analysis& analysis)
{
    if (m_pictures.at(fails(analysis) ? 1 : 0).takesNext())
        m_fetched = imageFromPlane(pipeline.render({}, reportPictureSize(analysis)));
}

void Report::add(const Analysis& analysis, const std::optional<std::vector<Dimension>>& dimensions)
{
    const Result& result = analysis.result;
    const std::int64_t place = m_summary.frameCount();
    const QString source = toQt(result.frame.source);
    if (place == 0) {
        m_firstSource = source;
        m_params = result.params;
        m_resolved = result.resolved;
    }
    m_hasOneSource = m_hasOneSource && source == m_firstSource;
    const bool continuesFile = std::exchange(m_lastSource, source) == source;
    m_summary.add(analysis);
    if (const auto& inspection = analysis.inspection;
        inspection && !inspection->isWaiting && inspection->partNumber == 0)
        m_summary.addPart(*inspection);

    const bool namesFrame = continuesFile || result.frame.timeSeconds > 0;
    if (const bool lastNamedFrame = std::exchange(m_namedFrame, namesFrame); continuesFile && !lastNamedFrame)
        nameFirstFrame(place - 1, nameOf(source));
    const QString name = nameOf(source) + (namesFrame ? QString(", frame %1").arg(result.frame.index + 1) : "");
    const QString counts = countLabel(analysis.detections, result.params);
    const QString verdict = analysis.inspection ? outcomeOf(*analysis.inspection) : "";
    const std::size_t which = fails(analysis) ? 1 : 0;
    m_rows.at(which).add(
        {place,
         row({element(QString("a href=#p%1").arg(place), name), counts, verdict}, fails(analysis) ? "class=fail" : ""),
         1 / maxOverviewRows});

    Entry entry{place, {}};
    if (m_pictures.at(which).takesNext()) {
        const auto checks =
            analysis.inspection ? dimensionsOf(*analysis.inspection, result.resolved.scale) : std::vector<Dimension>();
        entry.html =
            element(QString("h3 id=p%1").arg(place), name + ' ' + element("span", counts) + element("span", verdict)) +
            frameSection(analysis, std::exchange(m_fetched, {}), dimensions.value_or(checks));
        entry.load = std::max({static_cast<double>(entry.html.size()) / maxBytes,
                               static_cast<double>(entry.html.count("<tr")) / maxShapeRows,
                               continuesFile ? 1 / maxVideoFrames : 0});
    }
    m_pictures.at(which).add(std::move(entry));
}

/// Only its second frame shows that a file has several.
void Report::nameFirstFrame(std::int64_t place, const QString& name)
{
    for (Samples* samples : {&m_rows, &m_pictures}) {
        for (auto& sample : *samples) {
            if (sample.entries.empty() || sample.entries.back().place != place)
                continue;
            QString& html = sample.entries.back().html;
            const QString start = QString("p%1>").arg(place) + name;
            html.insert(html.indexOf(start) + start.size(), ", frame 1");
        }
    }
}

void Report::addPart(const Result& result, const Inspection& inspection)
{
    m_summary.addPart(inspection);
    const QString seen = nameOf(toQt(result.frame.source)) + QString(", frame %1").arg(result.frame.index + 1);
    m_parts.at(inspection.passes ? 0 : 1)
        .add({m_partCount++,
              row({QString::number(inspection.partNumber), seen, outcomeOf(inspection)},
                  inspection.passes ? "" : "class=fail"),
              1 / maxOverviewRows});
}

void Report::setPlan(const Plan& plan)
{
    m_plan = plan;
    m_plan->reference.reset(); // Its text would be longer than all the rest.
    m_plan->params.of<Match>().templates.clear();
}

void Report::addFailure(std::string_view message)
{
    if (++m_failureCount <= maxFailures)
        m_failures << element("li", escaped(message));
}

QByteArray Report::page(bool isComplete) const
{
    QString body = element("h1", title()) + dateAndPlan() + m_summary.headline(noun());
    if (!isComplete)
        body += element("p class=fail", "The run was stopped early, so this report is incomplete.");
    if (m_failureCount > 0)
        body += element("p class=fail", QString("Left out for an error: %1").arg(m_failureCount)) +
                element("ul", m_failures.join('\n'));
    if (m_summary.frameCount() == 1)
        body += element("div class=single", pictures().replace("<details>", "<details open>")) +
                m_summary.sections(noun()) + parameters();
    else
        body += parts() + m_summary.sections(noun()) + parameters() + overview() + pictures();
    return html::page(title(), body + element("p class=note", "Made with Houghscope."));
}

std::vector<Report::Entry> Report::merged(const Samples& samples)
{
    std::vector<Entry> all;
    std::ranges::merge(samples[0].entries, samples[1].entries, std::back_inserter(all), {}, &Entry::place,
                       &Entry::place);
    return all;
}

QString Report::title() const
{
    return nameOf(m_firstSource) + (m_hasOneSource ? "" : " and others");
}

QString Report::noun() const
{
    return m_hasOneSource ? "frame" : "picture";
}

QString Report::dateAndPlan() const
{
    const QDateTime now = QDateTime::currentDateTime();
    QString text = now.toString("yyyy-MM-dd HH:mm ") + now.timeZoneAbbreviation().toHtmlEscaped();
    if (m_plan)
        text += m_plan->name.empty() ? " · Plan taught in the window" : " · Plan " + escaped(m_plan->name);
    return element("p class=note", text);
}

QString Report::parts() const
{
    const std::vector<Entry> listed = merged(m_parts);
    QString rows;
    for (const Entry& entry : listed)
        rows += entry.html;
    const QString note =
        std::ssize(listed) < m_partCount
            ? element("p class=note", QString("%1 of them, spread through the run.").arg(listed.size()))
            : "";
    return listed.empty() ? "" : element("h2", "Parts") + note + table({"Part", "Seen in", "Verdict"}, rows);
}

QString Report::overview() const
{
    const std::vector<Entry> shown = merged(m_pictures);
    const std::vector<Entry> listed = merged(m_rows);
    QString rows;
    for (Entry entry : listed) {
        const bool hasPicture = std::ranges::binary_search(shown, entry.place, {}, &Entry::place);
        rows += hasPicture ? entry.html : entry.html.remove(QString(" href=#p%1").arg(entry.place));
    }
    const QString note =
        std::ssize(listed) < m_summary.frameCount()
            ? element("p class=note", QString("%1 of them, spread through the run.").arg(listed.size()))
            : "";
    const QString heading = capitalised(noun());
    return element("h2", heading + " by " + noun()) + note + table({heading, "Found", ""}, rows);
}

QString Report::pictures() const
{
    const std::vector<Entry> shown = merged(m_pictures);
    QString text = m_summary.frameCount() > 1 ? element("h2", capitalised(noun()) + 's') : "";
    if (std::ssize(shown) < m_summary.frameCount())
        text += element("p class=note", QString("To keep this page small, it shows %1 of the %2 %3s, spread through "
                                                "the run. The figures above cover them all.")
                                            .arg(shown.size())
                                            .arg(m_summary.frameCount())
                                            .arg(noun()));
    for (const Entry& entry : shown)
        text += element("section", entry.html) + '\n';
    return text;
}

QString Report::parameters() const
{
    QString changed;
    QString all;
    for (const ParamSpec& spec : paramTable()) {
        std::vector<std::string> names(m_params.of<Match>().templates.size());
        std::ranges::transform(m_params.of<Match>().templates, names.begin(), &Template::name);
        const std::string value = spec.key == "template" ? joined(names, ", ") : spec.get(m_params);
        const bool showsChoice = m_summary.frameCount() == 1 && value == autoText && spec.get(m_resolved) != value;
        const QString cells =
            row({escaped(spec.key), escaped(showsChoice ? value + ": " + spec.get(m_resolved) : value)});
        all += cells;
        changed += value != spec.get({}) ? cells : "";
    }
    const QStringList headings{"Parameter", "Value"};
    return element("h2", "Parameters") +
           (changed.isEmpty() ? element("p", "All are at their defaults.") : table(headings, changed)) +
           folded("All parameters", table(headings, all)) +
           (m_plan ? folded("The plan", element("pre", escaped(formatPlan(*m_plan)))) : "");
}

} // namespace houghscope
