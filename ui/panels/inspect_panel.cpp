#include "ui/panels/inspect_panel.h"

#include "ui/theme.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QTableWidget>

namespace houghscope {
namespace {

constexpr int rowHeight = 22;

QTableWidget* makeTable(const QString& name, const QString& title, int columns)
{
    auto* table = new QTableWidget(0, columns);
    table->setObjectName(name);
    table->setAccessibleName(title);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(rowHeight);
    table->verticalHeader()->setDefaultSectionSize(rowHeight);
    table->horizontalHeader()->hide();
    table->horizontalHeader()->setMinimumSectionSize(0);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    return table;
}

/// The items are kept, so that the selection and the scroll position outlast a video's frames.
void fill(QTableWidget& table, const std::vector<InspectPanel::Row>& rows)
{
    const QSignalBlocker quiet(table);
    table.setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < table.rowCount(); ++row) {
        const auto& [name, value, grade, details] = rows[row];
        QString verdict = gradeSign(grade);
        if (!verdict.isEmpty())
            verdict += grade == Grade::Pass ? "pass" : "FAIL";
        const QStringList texts{name, value, verdict};
        for (int column = 0; column < table.columnCount(); ++column) {
            if (table.item(row, column) == nullptr)
                table.setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem& item = *table.item(row, column);
            item.setText(texts[column]);
            item.setToolTip(details.isEmpty() ? QString() : plainToolTip(details));
            item.setTextAlignment(Qt::AlignVCenter | (column == 1 ? Qt::AlignRight : Qt::AlignLeft));
            item.setForeground(column == 2 || grade == Grade::Fail ? gradeColor(grade) : theme::text);
        }
    }
}

} // namespace

InspectPanel::InspectPanel()
    : m_column(new QVBoxLayout(this))
    , m_hint(makeLabel({}, "muted"))
    , m_offers(makeTable("offers", "Measurements of the chosen shapes", 2))
    , m_verdict(makeLabel({}, "card"))
    , m_reasons(makeLabel({}, "muted"))
    , m_tally(makeLabel({}, "muted"))
    , m_kept(makeTable("checks", "Checks and dimensions", 3))
{
    m_hint->setWordWrap(true);
    m_hint->setFixedHeight(2 * m_hint->fontMetrics().lineSpacing() + 2);
    m_offers->setFixedHeight(4 * rowHeight + 4);
    m_verdict->setObjectName("verdict");
    m_verdict->setWordWrap(true);
    m_verdict->setAlignment(Qt::AlignCenter);
    m_reasons->setObjectName("reasons");
    m_reasons->setWordWrap(true);
    m_tally->setObjectName("tally");
    m_tally->setAlignment(Qt::AlignCenter);
    m_kept->setMinimumHeight(2 * rowHeight + 4);
    m_kept->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_kept->installEventFilter(this);

    m_column->setContentsMargins(12, 0, 12, 8);
    m_column->addWidget(m_hint);
    m_column->addWidget(m_offers);
    m_column->addSpacing(6);
    m_column->addWidget(m_verdict);
    m_column->addWidget(m_tally);
    m_column->addWidget(m_kept, 1);
    m_column->addWidget(m_reasons);
    setRemarks({}, {});

    for (const QTableWidget* table : {m_offers, m_kept})
        connect(table, &QTableWidget::currentCellChanged, this, &InspectPanel::currentChanged);
    connect(m_offers, &QTableWidget::cellActivated, this, &InspectPanel::offerActivated);
    connect(m_kept, &QTableWidget::cellActivated, this, &InspectPanel::keptActivated);
}

void InspectPanel::placeActions(const QObject& owner)
{
    const auto row = [&](const std::vector<PanelButton>& buttons) { return makeButtonRow(owner, nullptr, buttons); };
    m_column->insertLayout(0,
                           row({{Action::Relate, "Measure shapes", "relate"}, {Action::Reference, "Whole outline"}}));
    m_column->insertLayout(3, row({{Action::KeepDimension, "Keep"}, {Action::AddCheck, "Add check…", {}, "primary"}}));
    m_column->addLayout(row({{Action::EditCheck, "Limits…"}, {Action::DeleteCheck, "Delete"}}));
    m_column->addLayout(
        row({{Action::NewPlan, "New plan"}, {Action::OpenPlan, "Open…"}, {Action::SavePlan, "Save plan…"}}));
}

void InspectPanel::setOffers(const std::vector<Row>& rows, const QString& hint)
{
    const int current = currentOffer();
    const bool isStill =
        current >= 0 && current < std::ssize(rows) && m_offers->item(current, 0)->text() == rows[current].name;
    fill(*m_offers, rows);
    m_hint->setText(hint);
    const QSignalBlocker quiet(m_offers);
    if (!isStill)
        m_offers->setCurrentCell(0, 0);
}

void InspectPanel::setKept(const std::vector<Row>& rows)
{
    fill(*m_kept, rows);
}

void InspectPanel::setVerdict(const QString& text, Grade grade)
{
    if (text == m_verdict->text())
        return;
    m_verdict->setText(text);
    m_verdict->setStyleSheet(grade == Grade::None ? QString()
                                                  : "font-weight: bold; color: " + gradeColor(grade).name());
}

void InspectPanel::setRemarks(const QString& reasons, const QString& tally)
{
    for (const auto& [label, text] : {std::pair(m_reasons, reasons), std::pair(m_tally, tally)}) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    }
}

int InspectPanel::currentOffer() const
{
    return m_offers->currentRow();
}

int InspectPanel::currentKept() const
{
    return m_kept->currentRow();
}

bool InspectPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // In the window at large, Delete removes a detection.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        emit deletePressed();
    return true;
}

} // namespace houghscope
