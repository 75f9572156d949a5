#include "ui/panels/detection_panel.h"

#include "core/shapes/kind.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/detection_model.h"
#include "ui/panels/histogram_plot.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>
#include <QTabBar>
#include <QTableView>

namespace houghscope {
namespace {

QTableView* makeTable(QAbstractItemModel* model)
{
    auto* table = new QTableView;
    table->setAccessibleName("Detections");
    table->setModel(model);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setAlternatingRowColors(true);
    table->setSortingEnabled(true);
    table->sortByColumn(0, Qt::AscendingOrder);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(22);
    table->horizontalHeader()->setDefaultSectionSize(58);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table->horizontalHeader()->setHighlightSections(false);
    return table;
}

} // namespace

DetectionPanel::DetectionPanel()
    : m_kinds(new QTabBar)
    , m_model(new DetectionModel(this))
    , m_sorted(new QSortFilterProxyModel(this))
    , m_table(makeTable(m_sorted))
    , m_sizes(new HistogramPlot)
{
    m_sorted->setSourceModel(m_model);
    m_sorted->setSortRole(Qt::UserRole);
    m_sizes->setObjectName("size-histogram");
    for (const Kind* kind : kinds())
        m_kinds->addTab(toQt(kind->title));
    m_kinds->setDrawBase(false);
    m_kinds->setExpanding(false);
    m_kinds->setCurrentIndex(m_kinds->count() - 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 0, 12, 6);
    layout->setSpacing(4);
    layout->addWidget(m_kinds);
    layout->addWidget(m_table);
    layout->addWidget(m_sizes);

    connect(m_kinds, &QTabBar::currentChanged, this, &DetectionPanel::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!m_showing && !rows.isEmpty()) {
                    const int row = m_sorted->mapToSource(rows.front().topLeft()).row();
                    emit chosen(Detection(m_model->rows().at(static_cast<std::size_t>(row))));
                }
            });
}

void DetectionPanel::setDetections(std::vector<Detection> detections, const Params& params)
{
    m_detections = std::move(detections);
    m_scale = params.scale;
    const KindSet sought = soughtKinds(params);
    if (std::exchange(m_sought, sought) != sought) {
        const QSignalBlocker quiet(m_kinds);
        int current = m_kinds->currentIndex();
        for (int kind = 0; kind < m_kinds->count(); ++kind) {
            // QTabBar lays its tabs out again only if the last call has changed one, so each is made to.
            m_kinds->setTabVisible(kind, !sought[kind]);
            m_kinds->setTabVisible(kind, sought[kind]);
            current = sought[kind] && !sought[current] ? kind : current;
        }
        m_kinds->setCurrentIndex(current);
    }
    refresh();
}

void DetectionPanel::setSelected(const std::optional<Detection>& detection)
{
    const bool isNew = detection && (!m_selected || m_selected->id != detection->id);
    m_selected = detection;
    if (isNew)
        m_kinds->setCurrentIndex(static_cast<int>(detection->shape.index()));
    showSelection();
    if (isNew)
        m_table->scrollTo(m_table->currentIndex());
}

void DetectionPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

const Kind& DetectionPanel::shownKind() const
{
    return *kinds().at(static_cast<std::size_t>(m_kinds->currentIndex()));
}

void DetectionPanel::refresh()
{
    if (!isVisible())
        return;
    m_model->setDetections(m_detections, shownKind(), m_scale);
    m_table->setColumnWidth(0, 36);
    m_table->setColumnWidth(1, 64);
    showSelection();
    plotSizes();
}

void DetectionPanel::showSelection()
{
    const QScopedValueRollback showing(m_showing, true);
    const auto& rows = m_model->rows();
    const auto found = std::ranges::find_if(rows, [this](const Detection& row) { return row == m_selected; });
    if (found == rows.end()) {
        m_table->clearSelection();
        return;
    }
    // Live frames must not pull the table back from where the user has scrolled it.
    m_table->setAutoScroll(false);
    m_table->setCurrentIndex(m_sorted->mapFromSource(m_model->index(static_cast<int>(found - rows.begin()), 0)));
    m_table->setAutoScroll(true);
}

void DetectionPanel::plotSizes()
{
    const Kind& kind = shownKind();
    std::vector<double> sizes;
    for (const Detection& row : m_model->rows())
        sizes.push_back(row.realSize.value_or(kind.sizeOf(row.shape, Scale({}))));
    m_sizes->setValues(toQt(kind.size.title) + ", " + (kind.size.key.empty() ? "°" : sizeUnit(m_scale)), sizes);
}

} // namespace houghscope
