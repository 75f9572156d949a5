#include "ui/panels/measure_panel.h"

#include "core/calibration.h"
#include "core/param_table.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/panels/param_row.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPainterPath>
#include <QToolButton>

namespace houghscope {
namespace {

/// Keeps the Delete key from the window, where it removes a detection.
class DeletingList : public QListWidget {
public:
    explicit DeletingList(QAction& deletion)
        : m_deletion(deletion)
    {
    }

protected:
    bool event(QEvent* event) override
    {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete)
            return QListWidget::event(event);
        event->accept();
        if (event->type() == QEvent::KeyPress)
            m_deletion.trigger();
        return true;
    }

private:
    QAction& m_deletion;
};

QListWidgetItem* regionItem(const Region& region, const QString& effect)
{
    const QString shape = QStringList{"rectangle", "ellipse", "polygon"}.at(static_cast<int>(region.shape));
    const QRect box = regionPath(region).boundingRect().toRect();
    return new QListWidgetItem(
        icon(shape),
        QString("%1 %2 × %3 px at %4, %5").arg(effect).arg(box.width()).arg(box.height()).arg(box.x()).arg(box.y()));
}

QString lensText(const Lens& lens)
{
    return QString(lens.model == LensModel::Fisheye ? "Fisheye lens" : "Lens") +
           QString(" with k₁ = %1").arg(lens.distortion[0], 0, 'f', 3);
}

QString scope(const ScaleParams& params)
{
    if (params.markedOn.empty())
        return {};
    return "\n\nThis holds for " + QFileInfo(toQt(params.markedOn)).fileName() + " alone.";
}

QString summary(const ScaleParams& params)
{
    if (params.plane.size() == 4)
        return "Shapes are measured in the plane. Drag a mark to correct it.";
    if (params.isSet() && params.references.empty())
        return "The plane fits its marks within " + QString::number(planeMisfit(params.plane), 'g', 2) + " " +
               toQt(params.unit) + ".";
    if (params.references.empty())
        return "No scale yet. Mark a length or a diameter that you know or, for a view askew, a plane.";
    const Scale scale(params.references);
    const QString unit = toQt(params.unit);
    const auto percent = [](double share) { return QString::number(100 * share, 'f', 1) + "%"; };
    if (scale.varies())
        return "The references disagree by " + percent(scale.spread()) + ", so the scale follows the perspective." +
               (params.references.size() > 3 ? " That leaves " + percent(scale.misfit()) + "." : "");
    const QString mean = "1 px is " + QString::number(scale.pixelSize({}), 'g', 4) + " " + unit + ". ";
    return mean + (params.references.size() > 1 ? "The references disagree by " + percent(scale.spread()) + ". " : "") +
           "Three references, well apart, would allow for perspective.";
}

} // namespace

MeasurePanel::MeasurePanel()
    : m_column(new QVBoxLayout(this))
    , m_summary(makeLabel({}, "muted"))
    , m_unit(ParamRow::make(paramSpec("unit")))
{
    QAction* deletion = makeAction(this, Action::DeleteItem, "Delete", {}, "Delete the selected region or calibration");
    m_list = new DeletingList(*deletion);
    m_list->setAccessibleName("Regions and references");

    m_list->setFixedHeight(120);
    m_list->setIconSize({16, 16});
    m_summary->setObjectName("scale-summary");
    m_list->setObjectName("marks");
    m_summary->setWordWrap(true);
    deletion->setEnabled(false);

    auto* line = new QHBoxLayout;
    line->addWidget(m_unit, 1);
    line->addWidget(makeButton(deletion, Qt::ToolButtonTextOnly));
    m_column->setContentsMargins(12, 0, 12, 8);
    m_column->addWidget(m_list, 1);
    m_column->addLayout(line);
    m_column->addWidget(m_summary);
    m_column->addStretch();

    connect(m_unit, &ParamRow::edited, this, &MeasurePanel::edited);
    connect(deletion, &QAction::triggered, this, &MeasurePanel::deleteCurrent);
    connect(m_list, &QListWidget::currentRowChanged, deletion, [deletion](int row) { deletion->setEnabled(row >= 0); });
}

void MeasurePanel::placeActions(const QObject& owner)
{
    m_column->insertLayout(0, makeButtonRow(owner, nullptr,
                                            {{Action::KnownLength, "Known length", "known-length"},
                                             {Action::KnownDiameter, "Known diameter", "known-diameter"}}));
    m_column->insertLayout(
        1, makeButtonRow(
               owner, makeLabel("Plane", "muted"),
               {{Action::PlaneCorners, "Corners"}, {Action::PlaneSides, "Sides"}, {Action::PlanePoints, "Points"}}));
    m_column->insertLayout(2, makeButtonRow(owner, makeLabel("Lens", "muted"),
                                            {{Action::EstimateLens, "Estimate"}, {Action::LoadLens, "Load…"}}));
    m_column->insertLayout(
        3, makeButtonRow(owner, nullptr,
                         {{Action::Rectified, "Rectified view"}, {Action::ShareScale, "For all pictures"}}));
    m_column->insertLayout(
        4, makeButtonRow(owner, nullptr,
                         {{Action::Ruler, "Ruler", "ruler"}, {Action::Protractor, "Protractor", "protractor"}}));
}

void MeasurePanel::display(const Params& params)
{
    m_unit->display(params, params);
    m_summary->setText(summary(params.scale) + scope(params.scale));
    const Params before = std::exchange(m_params, params);
    if (before.regions == params.regions && before.scale == params.scale && before.lens == params.lens)
        return;

    m_list->clear();
    for (const Region& region : params.regions.included)
        m_list->addItem(regionItem(region, region.name.empty() ? "Search" : toQt(region.name) + ":"));
    for (const Region& region : params.regions.excluded)
        m_list->addItem(regionItem(region, "Exclude"));
    for (const ScaleReference& reference : params.scale.references) {
        const QString text = QString::number(reference.length) + " " + toQt(params.scale.unit) + " is " +
                             QString::number(reference.pixels, 'f', 1) + " px";
        m_list->addItem(new QListWidgetItem(icon("measure"), text));
    }
    if (const std::size_t marks = params.scale.plane.size(); marks > 0)
        m_list->addItem(new QListWidgetItem(icon("plane-corners"), QString("Plane through %1 marks").arg(marks)));
    if (const std::optional<Lens>& lens = params.lens.model; lens || params.lens.isAuto)
        m_list->addItem(new QListWidgetItem(icon("use-camera"), lens ? lensText(*lens) : "Lens, estimated"));
}

void MeasurePanel::deleteCurrent()
{
    Params params = m_params;
    std::ptrdiff_t row = m_list->currentRow();
    const auto deleteFrom = [&](auto& items, std::string_view key) {
        const std::ptrdiff_t index = std::exchange(row, row - std::ssize(items));
        if (index < 0 || index >= std::ssize(items))
            return;
        items.erase(items.begin() + index);
        emit edited(toQt(key), toQt(paramSpec(key).get(params)));
    };
    deleteFrom(params.regions.included, "region");
    deleteFrom(params.regions.excluded, "exclude");
    deleteFrom(params.scale.references, "pixel-size");
    if (!params.scale.plane.empty() && row-- == 0)
        emit edited("plane", {});
    else if (row == 0)
        emit lensDeleted();
}

} // namespace houghscope
