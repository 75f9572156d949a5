#pragma once

#include "core/result.h"

#include <QWidget>

namespace houghscope {

/// The device time of each stage when it last ran. Those that the last run took from the cache are dimmed.
class TimingPanel : public QWidget {
    Q_OBJECT
public:
    struct Row {
        StageTime time;
        bool ran = true;
    };

    void add(const Result& result);
    const std::vector<Row>& rows() const { return m_rows; }

    QSize sizeHint() const override { return {300, 290}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Row> m_rows;
    KindSet m_find;
    std::int64_t m_frameIndex = 0;
    double m_whole = 0;
};

} // namespace houghscope
