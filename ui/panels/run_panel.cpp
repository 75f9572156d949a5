#include "ui/panels/run_panel.h"

#include "ui/panels/series_plot.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QStandardItemModel>
#include <QToolButton>

namespace houghscope {

RunPanel::RunPanel()
    : m_choice(new QComboBox)
    , m_fit(new QComboBox)
    , m_state(makeLabel({}, "muted"))
    , m_progress(new QProgressBar)
    , m_plot(new SeriesPlot)
    , m_failures(new QListWidget)
    , m_header(new QHBoxLayout)
{
    setObjectName("run-panel");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_choice->setObjectName("plotted");
    m_choice->setAccessibleName("What to plot");
    m_choice->setToolTip(
        "What to plot. Select a shape for its size and position; with Track on it is followed as it moves");
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_state->setObjectName("run-state");
    m_state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(110, 6);
    m_header->setSpacing(6);
    m_header->addWidget(m_choice);
    m_header->addWidget(m_fit);
    m_fit->setObjectName("fit-trend");
    m_fit->setAccessibleName("Fit");
    m_fit->setToolTip(
        "Fit a line for a speed, or a parabola for an acceleration; then drag across the plot to choose the frames");
    m_fit->addItems({"No fit", "Line", "Parabola"});
    m_fit->hide();
    connect(m_fit, &QComboBox::currentIndexChanged, m_plot, &SeriesPlot::setFit);
    m_header->addWidget(m_state, 1);
    m_header->addWidget(m_progress);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 4);
    layout->setSpacing(4);
    layout->addLayout(m_header);
    m_failures->setObjectName("failed-parts");
    m_failures->setAccessibleName("Parts that failed");
    m_failures->setFixedHeight(m_plot->maximumHeight());
    m_failures->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_failures->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_failures->hide();
    auto* body = new QHBoxLayout;
    body->addWidget(m_plot, 3);
    body->addWidget(m_failures, 2);
    layout->addLayout(body);
    connect(m_failures, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr)
            emit failureChosen(item->data(Qt::UserRole).toLongLong());
    });
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_wanted = index;
        emit plotChosen();
    });
}

void RunPanel::placeActions(const QObject& owner)
{
    const auto add = [&](const PanelButton& spec) {
        QToolButton* button = makePanelButton(owner, spec);
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        button->setFixedHeight(24);
        m_header->addWidget(button);
        return button;
    };
    m_cancel = add({Action::CancelRun, "Cancel"});
    m_rerun = add({Action::Rerun, "Run again"});
    m_exportShapes = add({Action::ExportAll, "Export…"});
    m_exportVerdicts = add({Action::ExportVerdicts, "Export…"});
    add({Action::ReportAll, "Report…"});
    add({Action::ExportPlot, "Save the plot", "export", "small"})->setToolButtonStyle(Qt::ToolButtonIconOnly);
    QToolButton* enlarge = add({Action::EnlargePlot, "Enlarge", "full-screen", "small"});
    enlarge->setToolButtonStyle(Qt::ToolButtonIconOnly);
    connect(enlarge, &QToolButton::toggled, this, [this, usual = m_plot->maximumHeight()](bool isLarge) {
        m_plot->setFixedHeight(isLarge ? std::max(usual, window()->height() * 2 / 5) : usual);
        m_failures->setFixedHeight(m_plot->maximumHeight());
    });
    QToolButton* close = add({Action::CloseRun, "Close", "close", "small"});
    close->setToolButtonStyle(Qt::ToolButtonIconOnly);
    close->setIconSize({14, 14});
}

void RunPanel::setProperties(const QStringList& titles)
{
    if (std::exchange(m_titles, titles) == titles)
        return;
    const QSignalBlocker quiet(m_choice);
    m_choice->clear();
    m_choice->addItems(QStringList{"Count"} + titles);
    m_choice->setCurrentIndex(m_wanted < m_choice->count() ? m_wanted : 0);
    if (titles.isEmpty()) {
        m_choice->addItem("Select a shape for more");
        static_cast<QStandardItemModel*>(m_choice->model())->item(1)->setEnabled(false);
    }
}

void RunPanel::wantProperty(int index)
{
    m_wanted = index + 1;
    m_titles.reset();
}

int RunPanel::chosenProperty() const
{
    return m_choice->currentIndex() - 1;
}

QString RunPanel::chosenTitle() const
{
    return m_choice->currentText();
}

void RunPanel::setInspecting(bool isInspecting)
{
    if (isInspecting == m_exportVerdicts->isHidden())
        m_wanted = isInspecting ? 1 : 0;
    m_exportShapes->setVisible(!isInspecting);
    m_exportVerdicts->setVisible(isInspecting);
    const QSignalBlocker quiet(m_failures);
    m_failures->clear();
}

void RunPanel::setFailures(const std::map<std::int64_t, QString>& failures)
{
    // A run only adds to them.
    const auto listed = std::min<std::ptrdiff_t>(m_failures->count(), std::ssize(failures));
    for (auto failure = std::next(failures.begin(), listed); failure != failures.end(); ++failure) {
        auto* item = new QListWidgetItem(failure->second, m_failures);
        item->setToolTip(plainToolTip(failure->second));
        item->setData(Qt::UserRole, static_cast<qlonglong>(failure->first));
    }
    m_failures->setVisible(!failures.empty());
}

void RunPanel::setCurrent(std::int64_t index)
{
    m_plot->setCurrent(index);
    const QAbstractItemModel& model = *m_failures->model();
    const QModelIndexList same =
        model.match(model.index(0, 0), Qt::UserRole, static_cast<qlonglong>(index), 1, Qt::MatchExactly);
    const QSignalBlocker quiet(m_failures);
    m_failures->setCurrentRow(same.isEmpty() ? -1 : same.front().row());
}

void RunPanel::showState(const QString& text, std::optional<double> progress, bool isOutdated)
{
    m_state->setText(text);
    m_state->setToolTip(plainToolTip(text));
    m_progress->setValue(qRound(100 * progress.value_or(0)));
    m_progress->setVisible(progress.has_value());
    m_cancel->setVisible(progress.has_value());
    m_rerun->setVisible(!progress);
    m_plot->setFaded(isOutdated);
    m_fit->setVisible(chosenProperty() >= 0);
    m_plot->setFit(chosenProperty() >= 0 ? m_fit->currentIndex() : 0);
}

} // namespace houghscope
