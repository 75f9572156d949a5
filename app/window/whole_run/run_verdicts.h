#pragma once

#include "core/verdicts.h"
#include "ui/panels/series_plot.h"

namespace houghscope {

/// The parts that a WholeRun has inspected so far, each at the frame that shows its verdict.
class RunVerdicts {
public:
    explicit RunVerdicts(Plan plan = {});

    void append(std::vector<CountedPart> parts);

    /// Without checks, nothing was inspected.
    const Plan& plan() const { return m_plan; }
    /// Such as "200 parts: 197 passed, 3 failed".
    QString tally() const;
    /// By frame, which part failed and why. `nameOf` names a frame.
    std::map<std::int64_t, QString> failures(const std::function<QString(std::int64_t)>& nameOf) const;

    /// One for each check, such as "bore, mm".
    QStringList titles(const ScaleParams& scale) const;
    SeriesPlot::Series seriesOf(std::size_t check) const;

    /// As `inspect --per-part` would, in CSV or JSON Lines by the extension. Throws OutputError.
    void save(const QString& path) const;

private:
    Plan m_plan;
    std::vector<std::shared_ptr<const CountedPart>> m_parts; ///< Shared, so that a copy for saving is cheap.
    std::int64_t m_failed = 0;
};

} // namespace houghscope
