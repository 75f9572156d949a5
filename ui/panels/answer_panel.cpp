#include "ui/panels/answer_panel.h"

#include "ui/overlay/to_qt.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTabBar>
#include <QTableWidget>

#include <algorithm>

namespace houghscope {

AnswerPanel::AnswerPanel()
    : m_column(new QVBoxLayout(this))
    , m_tabs(new QTabBar)
    , m_table(new QTableWidget)
{
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_table->setObjectName("answer-table");
    m_table->setAccessibleName("Answers");
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setAlternatingRowColors(true);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(22);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeader()->setMinimumSectionSize(48);
    m_column->setContentsMargins(12, 0, 12, 8);
    m_column->setSpacing(4);
    connect(m_tabs, &QTabBar::currentChanged, this, &AnswerPanel::fill);
}

void AnswerPanel::placeActions(const QObject& owner)
{
    const auto addRow = [&](const std::vector<PanelButton>& buttons) {
        m_column->addLayout(makeButtonRow(owner, nullptr, buttons));
    };
    m_column->addWidget(makeLabel("How many of each?", "muted"));
    addRow({{Action::AutoClasses, "Sort"}, {Action::TeachClass, "By example"}, {Action::MoveToClass, "Move…"}});
    addRow({{Action::NameRegions, "In each region…"}, {Action::Wells, "In each well"}});
    m_column->addWidget(makeLabel("How fast?", "muted"));
    addRow({{Action::PlotMotion, "Plot motion"}, {Action::Axes, "Set the axes"}});
    m_column->addWidget(makeLabel("What do the lines make?", "muted"));
    addRow({{{Action::Derive, "crossings"}, "Crossings"}, {{Action::Derive, "quadrilaterals"}, "Quadrilaterals"}});
    addRow({{{Action::Derive, "vanishing-points"}, "Vanishing points"}, {{Action::Derive, "tilt"}, "Tilt"}});
    addRow({{Action::Level, "Level"}, {Action::Straighten, "Straighten the page"}});
    m_column->addWidget(m_tabs);
    m_column->addWidget(m_table, 1);
    addRow({{Action::CopyTable, "Copy the table"}, {Action::ClearAnswers, "Clear all"}});
}

void AnswerPanel::setTables(std::vector<AnswerTable> tables)
{
    const AnswerTable* before = currentTable();
    std::string wanted = before != nullptr ? before->title : "";
    for (const AnswerTable& table : tables) {
        if (std::ranges::count(m_tables, table.title, &AnswerTable::title) == 0)
            wanted = table.title;
    }
    const bool areSame = std::ranges::equal(tables, m_tables, {}, &AnswerTable::title, &AnswerTable::title);
    m_tables = std::move(tables);
    if (const QSignalBlocker quiet(m_tabs); !areSame) {
        while (m_tabs->count() > 0)
            m_tabs->removeTab(0);
        for (const AnswerTable& table : m_tables) {
            if (const int tab = m_tabs->addTab(toQt(table.title)); table.title == wanted)
                m_tabs->setCurrentIndex(tab);
        }
    }
    fill();
}

const AnswerTable* AnswerPanel::currentTable() const
{
    return m_tables.empty() ? nullptr : &m_tables.at(m_tabs->currentIndex());
}

void AnswerPanel::fill()
{
    // All of a longer one can be copied.
    constexpr std::size_t maxRows = 2000;
    static const AnswerTable none;
    const AnswerTable* current = currentTable();
    const AnswerTable& table = current != nullptr ? *current : none;
    QStringList headings;
    for (const std::string& column : table.columns)
        headings << toQt(column);
    m_table->setColumnCount(static_cast<int>(headings.size()));
    m_table->setHorizontalHeaderLabels(headings);
    m_table->setRowCount(static_cast<int>(std::min(table.rows.size(), maxRows)));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        for (int column = 0; column < m_table->columnCount(); ++column)
            m_table->setItem(row, column, new QTableWidgetItem(toQt(table.rows[row].at(column))));
    }
    m_table->resizeColumnsToContents();
}

} // namespace houghscope
