#include "app/window/whole_run/run_verdicts.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "core/export.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/dimensions.h"
#include "ui/overlay/to_qt.h"

namespace houghscope {

RunVerdicts::RunVerdicts(Plan plan)
    : m_plan(std::move(plan))
{
}

void RunVerdicts::append(std::vector<CountedPart> parts)
{
    for (CountedPart& part : parts) {
        m_failed += part.inspection.passes ? 0 : 1;
        m_parts.push_back(std::make_shared<const CountedPart>(std::move(part)));
    }
}

QString RunVerdicts::tally() const
{
    return toQt(tallyText(std::ssize(m_parts), m_failed));
}

std::map<std::int64_t, QString> RunVerdicts::failures(const std::function<QString(std::int64_t)>& nameOf) const
{
    std::map<std::int64_t, QString> texts;
    for (const auto& part : m_parts) {
        const std::int64_t index = part->result.frame.index;
        const int number = part->inspection.partNumber;
        if (!part->inspection.passes)
            texts[index] =
                (number > 0 ? QString("Part %1").arg(number) : nameOf(index)) + " — " + reasonsText(part->inspection);
    }
    return texts;
}

QStringList RunVerdicts::titles(const ScaleParams& scale) const
{
    QStringList all;
    for (const Check& check : m_plan.checks)
        all << toQt(check.name) + ", " + (check.quantity == Quantity::Angle ? "°" : sizeUnit(scale));
    return all;
}

SeriesPlot::Series RunVerdicts::seriesOf(std::size_t check) const
{
    SeriesPlot::Series series{{}, {}, gradeColor(Grade::None), {}};
    series.min = m_plan.checks.at(check).min;
    series.max = m_plan.checks.at(check).max;
    for (const auto& part : m_parts) {
        if (const std::optional<Measurement>& measured = part->inspection.checks.at(check).measurement)
            series.put(part->result.frame.index, measured->value);
    }
    return series;
}

void RunVerdicts::save(const QString& path) const
{
    const auto format = hasExtension(path, {"csv"}) ? ExportFormat::Csv : ExportFormat::JsonLines;
    OutputFile file(path);
    file.write(inspectionHeader(format));
    for (const auto& part : m_parts)
        file.write(exportInspection(format, part->result, part->inspection));
    file.commit();
}

} // namespace houghscope
