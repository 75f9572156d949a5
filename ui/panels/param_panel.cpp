#include "ui/panels/param_panel.h"

#include "ui/panels/histogram_plot.h"
#include "ui/panels/param_row.h"
#include "ui/panels/section.h"
#include "ui/panels/slider.h"
#include "ui/theme.h"

#include <QBoxLayout>

namespace houghscope {
namespace {

struct Cut {
    std::string_view key;
    Histogram Distributions::* through;
};

constexpr std::array cuts{Cut{"canny-low", &Distributions::edgeStrength},
                          Cut{"canny-high", &Distributions::edgeStrength}, Cut{"line-votes", &Distributions::lineVotes},
                          Cut{"circle-score", &Distributions::circleScore}};

} // namespace

ParamPanel::ParamPanel()
    : m_grayLevels(new HistogramPlot)
    , m_equalizedLevels(new HistogramPlot)
{
    using enum ParamGroup;
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const ParamGroup group : {Picture, Edges, Lines, Segments, Circles, Shapes, Measure}) {
        const bool open = group != Picture && group != Shapes && group != Measure;
        layout->addWidget(m_sections[group] = new Section(toQt(groupLabel(group)), open));
    }
    layout->addStretch();

    for (const ParamSpec& spec : paramTable()) {
        if (spec.key == "find")
            continue;
        ParamRow* row = m_rows.emplace_back(ParamRow::make(spec));
        m_sections.at(spec.group)->add(row, spec.advanced);
        connect(row, &ParamRow::edited, this, &ParamPanel::edited);
        connect(row, &ParamRow::held, this, &ParamPanel::held);
    }
    m_grayLevels->setObjectName("gray-levels");
    m_equalizedLevels->setObjectName("equalized-levels");
    m_sections.at(Picture)->add(m_grayLevels);
    m_sections.at(Picture)->add(m_equalizedLevels);

    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(300);
    setWidgetResizable(true);
    setWidget(column);
    for (const Cut& cut : cuts)
        slider(cut.key).expectDistribution(paramSpec(cut.key).range.step);
}

void ParamPanel::display(const Params& params, const Params& resolved)
{
    m_sections.at(ParamGroup::Lines)->setVisible(params.find.lines);
    m_sections.at(ParamGroup::Segments)->setVisible(params.find.segments);
    m_sections.at(ParamGroup::Circles)->setVisible(params.find.circles);
    m_equalizedLevels->setVisible(params.equalize.mode != Equalize::Off);
    for (ParamRow* row : m_rows)
        row->display(params, resolved);

    for (const auto& [group, section] : m_sections) {
        QStringList common;
        QStringList advanced;
        for (const ParamRow* row : m_rows) {
            if (row->spec().group == group && row->isChanged())
                (row->spec().advanced ? advanced : common) << toQt(row->spec().label);
        }
        section->setChanged(common, advanced);
    }
}

void ParamPanel::setDistributions(const Distributions& distributions)
{
    for (const Cut& cut : cuts)
        slider(cut.key).setDistribution(distributions.*cut.through);
    m_grayLevels->setBars({"Grey levels", distributions.gray.counts, 0, 255});
    m_equalizedLevels->setBars({"After equalising", distributions.equalized.counts, 0, 255});
}

Slider& ParamPanel::slider(std::string_view key) const
{
    return *findChild<ParamRow*>(toQt(key))->findChild<Slider*>();
}

} // namespace houghscope
