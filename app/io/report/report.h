#pragma once

#include "app/io/report/summary.h"
#include "ui/overlay/dimensions.h"

#include <QImage>
#include <QStringList>

namespace houghscope {

/// Gathers results into one self-contained page. Every frame counts in its figures, but however many there are, the
/// page stays small enough to open. Needs a QGuiApplication.
class Report {
public:
    /// Takes the picture of the pipeline's last run off the device, if the page has room for it.
    void fetch(Pipeline& pipeline, const Analysis& analysis);
    /// Follows fetch(). `dimensions` are drawn in place of the inspection's.
    void add(const Analysis& analysis, const std::optional<std::vector<Dimension>>& dimensions = std::nullopt);
    /// Gives a part of a stream its verdict. Any other frame that was inspected is a part of its own.
    void addPart(const Result& result, const Inspection& inspection);
    void setPlan(const Plan& plan);
    /// Lists an input that gave no result.
    void addFailure(std::string_view message);

    QByteArray page(bool isComplete = true) const;

private:
    struct Entry {
        std::int64_t place = 0; ///< Among all frames.
        QString html;
        double load = 0; ///< Its share of the room.
    };

    /// Keeps every entry while there is room, and then every second, every fourth and so on.
    struct Sample {
        std::vector<Entry> entries;
        std::int64_t offered = 0;
        std::int64_t stride = 1;

        bool takesNext() const { return offered % stride == 0; }
        void add(Entry entry);
    };
    /// Frames that fail a check have room of their own, so that good ones never crowd them out.
    using Samples = std::array<Sample, 2>;

    static std::vector<Entry> merged(const Samples& samples);
    void nameFirstFrame(std::int64_t place, const QString& name);
    QString title() const;
    QString noun() const;
    QString dateAndPlan() const;
    QString parts() const;
    QString overview() const;
    QString pictures() const;
    QString parameters() const;

    Summary m_summary;
    Samples m_rows;
    Samples m_pictures;
    Samples m_parts;
    std::int64_t m_partCount = 0;
    std::optional<Plan> m_plan;
    QImage m_fetched;
    QStringList m_failures;
    std::int64_t m_failureCount = 0;
    QString m_firstSource;
    QString m_lastSource;
    bool m_namedFrame = false; ///< For the last entry.
    bool m_hasOneSource = true;
    Params m_params;
    Params m_resolved;
};

} // namespace houghscope
