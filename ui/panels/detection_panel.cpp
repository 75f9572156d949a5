#include "ui/panels/detection_panel.h"

#include "core/kind.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/detection_model.h"
#include "ui/panels/histogram_plot.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>
#include <QTabBar>
#include <QTableView>

#include <set>

namespace houghscope {
namespace {

QTableView* makeTable(QAbstractItemModel* model)
{
    auto* table = new QTableView;
    table->setAccessibleName("Detections");
    table->setModel(model);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::ExtendedSelection);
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

std::ptrdiff_t countOf(const std::vector<Detection>& detections, std::size_t kind)
{
    return std::ranges::count(detections, kind, [](const Detection& one) { return one.id.kind; });
}

int commonestKind(const std::vector<Detection>& detections, KindSet among)
{
    const auto count = [&](const Kind* kind) { return among[kind->index()] ? countOf(detections, kind->index()) : -1; };
    return static_cast<int>(std::ranges::max(kinds(), {}, count)->index());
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
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &DetectionPanel::reportSelection);
    m_table->installEventFilter(this);
}

void DetectionPanel::setDetections(std::vector<Detection> detections, const Params& params)
{
    const KindSet sought = params.soughtKinds();
    // Refilling would lose the row that a selection is being extended from.
    if (detections == m_detections && params.scale == m_params.scale && params.of<Match>() == m_params.of<Match>() &&
        sought == m_sought)
        return;
    m_detections = std::move(detections);
    m_params = params;
    if (const KindSet before = std::exchange(m_sought, sought); before != sought) {
        const QSignalBlocker quiet(m_kinds);
        int current = m_kinds->currentIndex();
        if (const KindSet gained = sought & ~before; gained.any() || !sought[current])
            current = commonestKind(m_detections, gained.any() ? gained : sought);
        for (int kind = 0; kind < m_kinds->count(); ++kind) {
            // QTabBar lays its tabs out again only if the last call has changed one, so each is made to.
            m_kinds->setTabVisible(kind, !sought[kind]);
            m_kinds->setTabVisible(kind, sought[kind]);
        }
        m_kinds->setCurrentIndex(current);
    }
    refresh();
}

void DetectionPanel::setSelection(const std::vector<Detection>& detections)
{
    std::vector<Identity> ids(detections.size());
    std::ranges::transform(detections, ids.begin(), &Detection::id);
    const bool isNew = std::exchange(m_selection, ids) != ids && !ids.empty();
    if (isNew && std::ranges::count(ids, shownKind().index(), &Identity::kind) == 0)
        m_kinds->setCurrentIndex(static_cast<int>(ids.back().kind));
    showSelection();
    if (isNew && m_table->selectionModel()->isSelected(m_table->currentIndex()))
        m_table->scrollTo(m_table->currentIndex());
}

bool DetectionPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // In the table, this key selects its own rows rather than every kind's.
    if (event->type() != QEvent::ShortcutOverride || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::SelectAll))
        return false;
    event->accept();
    return true;
}

void DetectionPanel::showEvent(QShowEvent* /*event*/)
{
    if (!m_detections.empty() && countOf(m_detections, shownKind().index()) == 0)
        m_kinds->setCurrentIndex(commonestKind(m_detections, m_sought));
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
    m_model->setDetections(m_detections, shownKind(), m_params);
    m_table->setColumnWidth(0, 36);
    m_table->setColumnWidth(1, 64);
    showSelection();
    plotSizes();
}

void DetectionPanel::showSelection()
{
    const QScopedValueRollback showing(m_showing, true);
    const std::set<Identity> selected(m_selection.begin(), m_selection.end());
    QItemSelectionModel& model = *m_table->selectionModel();
    QItemSelection rows;
    QModelIndex newest;
    for (int row = 0; row < m_sorted->rowCount(); ++row) {
        const QModelIndex index = m_sorted->index(row, 0);
        const Identity id = m_model->rows().at(m_sorted->mapToSource(index).row()).id;
        if (!selected.contains(id))
            continue;
        const bool continues = !rows.isEmpty() && rows.back().bottom() == row - 1;
        rows.select(continues ? QModelIndex(rows.takeLast().topLeft()) : index,
                    index.siblingAtColumn(m_sorted->columnCount() - 1));
        newest = id == m_selection.back() ? index : newest;
    }
    // What the user is extending with Shift or by dragging must be left as it is.
    const auto cellsOf = [](const QItemSelection& selection) {
        const QModelIndexList cells = selection.indexes();
        return QSet<QModelIndex>(cells.begin(), cells.end());
    };
    if (cellsOf(rows) == cellsOf(model.selection()))
        return;
    // Live frames must not pull the table back from where the user has scrolled it.
    m_table->setAutoScroll(false);
    model.setCurrentIndex(newest, QItemSelectionModel::NoUpdate);
    model.select(rows, QItemSelectionModel::ClearAndSelect);
    m_table->setAutoScroll(true);
}

void DetectionPanel::reportSelection()
{
    if (m_showing)
        return;
    std::vector<Detection> detections;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows())
        detections.push_back(m_model->rows().at(m_sorted->mapToSource(index).row()));
    emit chosen(detections);
}

void DetectionPanel::plotSizes()
{
    const Kind& kind = shownKind();
    std::vector<double> sizes;
    for (const Detection& row : m_model->rows())
        sizes.push_back(row.realSize.value_or(kind.sizeOf(row.shape, Scale({}))));
    m_sizes->setBins(toQt(kind.size.title) + ", " + (kind.size.key.empty() ? "°" : sizeUnit(m_params.scale)),
                     binned(sizes));
}

} // namespace houghscope
