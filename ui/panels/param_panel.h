#pragma once

#include "core/param_table.h"

#include <QScrollArea>

#include <map>

namespace houghscope {

struct Distributions;
class HistogramPlot;
class ParamRow;
class Section;
class Slider;

/// A control for each row of the parameter table, apart from `find`, which is on the tool bar.
class ParamPanel : public QScrollArea {
    Q_OBJECT

public:
    ParamPanel();

    void display(const Params& params, const Params& resolved);
    void setDistributions(const Distributions& distributions);

    QSize sizeHint() const override { return {310, 600}; }

signals:
    void edited(const QString& key, const QString& value);
    void held(const QString& key, bool down);
    void nudged(const QString& key);

private:
    Slider& slider(std::string_view key) const;

    std::map<std::string_view, Section*> m_sections;
    std::vector<ParamRow*> m_rows;
    HistogramPlot* m_grayLevels;
    HistogramPlot* m_equalizedLevels;
};

} // namespace houghscope
