#pragma once

#include "core/export.h"
#include "core/trend.h"
#include "ui/overlay/plot.h"

#include <QWidget>

#include <functional>
#include <map>
#include <optional>

namespace houghscope {

/// Values over the frames of a video or the files of a folder. A click or a key chooses one.
class SeriesPlot : public QWidget {
    Q_OBJECT

public:
    struct Series {
        QString name;
        QString nameOfOne;
        QColor color;
        std::vector<double> values; ///< By frame; NaN where there is none.
        bool isCount = false;
        std::optional<double> min = std::nullopt; ///< Limits, which are drawn across the plot.
        std::optional<double> max = std::nullopt;

        // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
        QString unit = {};
        double scaleError = 0; ///< Relative, and the same for all values.

        void put(std::int64_t index, double value);
        double at(std::int64_t index) const;
        /// Such as "3 circles".
        QString named(double value) const;
    };

    SeriesPlot();

    /// `faults` says what is wrong with the frames that have no result, or a part that fails.
    void setSeries(std::vector<Series> series, std::int64_t frameCount, std::map<std::int64_t, QString> faults);
    const std::vector<Series>& series() const { return m_series; }
    /// Of each frame, in seconds; empty for pictures that have none.
    void setTimes(std::vector<double> seconds);
    /// Fits a line (1), a parabola (2) or nothing (0) to the first series. A drag then chooses the frames.
    void setFit(int degree);
    std::optional<Trend> trend() const;
    /// Its rate or acceleration, with errors.
    QString trendText() const;
    /// A row for each frame.
    AnswerTable table() const;
    void setNamer(std::function<QString(std::int64_t)> name);
    void setCurrent(std::int64_t index);
    void setFaded(bool faded);

    double xOf(std::int64_t index) const;

signals:
    void chosen(std::int64_t index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF area() const;
    Plot plot() const;
    double timeOf(std::int64_t index) const;
    void paintTrend(QPainter& painter) const;
    double yOf(double value) const { return plot().yOf(value); }
    std::int64_t indexAt(double x) const;
    /// Of the frames about there, the one that stands out most, so that a single frame among thousands can be hit.
    std::int64_t frameNear(double x) const;
    /// The next frame in that direction that has a fault, or where a count changes, or a value comes or goes.
    std::int64_t nextChange(int direction) const;
    void choose(std::int64_t index);
    void paintLimits(QPainter& painter, const Series& series) const;
    void paintSeries(QPainter& painter, const Series& series, double width) const;
    QString readout(std::int64_t index) const;

    std::vector<Series> m_series;
    std::map<std::int64_t, QString> m_faults;
    std::function<QString(std::int64_t)> m_name;
    std::int64_t m_frameCount = 1;
    std::int64_t m_current = 0;
    std::optional<std::int64_t> m_hovered;
    double m_low = 0;
    double m_high = 1;
    bool m_isFaded = false;
    std::vector<double> m_seconds;
    int m_degree = 0;
    std::int64_t m_pressed = 0;
    std::optional<std::pair<std::int64_t, std::int64_t>> m_fitted; ///< The first and last frame; none for all.
};

} // namespace houghscope
