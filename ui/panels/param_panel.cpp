#include "ui/panels/param_panel.h"

#include "core/kind.h"
#include "ui/panels/histogram_plot.h"
#include "ui/panels/param_row.h"
#include "ui/panels/section.h"
#include "ui/panels/slider.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QTimer>

namespace houghscope {

ParamPanel::ParamPanel()
    : m_grayLevels(new HistogramPlot)
    , m_equalizedLevels(new HistogramPlot)
{
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    const auto addSection = [&](std::string_view group, bool open) {
        layout->addWidget(m_sections[group] = new Section(toQt(group), open));
    };
    addSection(group::picture, false);
    addSection(group::edges, true);
    for (const Kind* kind : kinds())
        addSection(kind->title, true);
    addSection(group::shapes, false);
    addSection(group::measure, false);
    layout->addStretch();

    for (const ParamSpec& spec : paramTable()) {
        if (spec.key == "find")
            continue;
        ParamRow* row = m_rows.emplace_back(ParamRow::make(spec));
        m_sections.at(spec.group)->add(row, spec.advanced);
        connect(row, &ParamRow::edited, this, &ParamPanel::edited);
        connect(row, &ParamRow::held, this, &ParamPanel::held);
        connect(row, &ParamRow::nudged, this, &ParamPanel::nudged);
    }
    m_grayLevels->setObjectName("gray-levels");
    m_equalizedLevels->setObjectName("equalized-levels");
    m_sections.at(group::picture)->add(m_grayLevels);
    m_sections.at(group::picture)->add(m_equalizedLevels);

    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(300);
    setWidgetResizable(true);
    setWidget(column);
    for (const ParamSpec& spec : paramTable()) {
        if (spec.hasHistogram)
            slider(spec.key).expectDistribution(spec.range.step);
    }
}

void ParamPanel::display(const Params& params, const Params& resolved)
{
    for (const Kind* kind : kinds()) {
        Section* section = m_sections.at(kind->title);
        // Once the layout has made room for it.
        if (isVisible() && section->isHidden() && params.find[kind->index()])
            QTimer::singleShot(50, this, [this, section] { ensureWidgetVisible(section, 0, 0); });
        section->setVisible(kind->isSought(params));
    }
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
    for (const ParamSpec& spec : paramTable()) {
        const auto found = distributions.byKey.find(spec.key);
        if (spec.hasHistogram)
            slider(spec.key).setDistribution(found == distributions.byKey.end() ? Histogram() : found->second);
    }
    constexpr double step = 255.0 / 256;
    m_grayLevels->setBins("Grey levels", {0, step, distributions.gray.counts});
    m_equalizedLevels->setBins("After equalising", {0, step, distributions.equalized.counts});
}

Slider& ParamPanel::slider(std::string_view key) const
{
    return *findChild<ParamRow*>(toQt(key))->findChild<Slider*>();
}

} // namespace houghscope
