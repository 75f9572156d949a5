#include "ui/panels/template_row.h"

#include "core/error.h"
#include "core/param_table.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/overlay/to_qt.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>

namespace houghscope {
namespace {

QPixmap thumbnailOf(const Template& one, const LearntOutline* outline, double pixelRatio)
{
    constexpr QSize room(112, 76);
    const Plane<Rgba> pixels = one.picture.pixels();
    const QImage picture(&pixels.values.front().red, pixels.size.width, pixels.size.height, QImage::Format_RGBA8888);
    QPixmap thumbnail(room * pixelRatio);
    thumbnail.setDevicePixelRatio(pixelRatio);
    thumbnail.fill(theme::field);
    QRectF target({}, picture.size().scaled(room, Qt::KeepAspectRatio));
    target.moveCenter(QRectF({}, room).center());
    QPainter painter(&thumbnail);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.drawImage(target, picture);
    if (outline != nullptr) {
        const double scale = target.width() / picture.width();
        const QTransform toTarget(scale, 0, 0, scale, target.center().x(), target.center().y());
        strokeWithRim(painter, toTarget.map(chainsPath(outline->chains)), shapeColor(Match()), 1);
    }
    return thumbnail;
}

} // namespace

TemplateRow::TemplateRow(const ParamSpec& spec)
    : ParamRow(spec)
    , m_entries(new QVBoxLayout(new QWidget))
{
    m_entries->setContentsMargins(0, 4, 0, 4);
    addBelow(m_entries->parentWidget());
}

void TemplateRow::placeActions(const QObject& owner)
{
    auto* buttons = new QWidget;
    buttons->setLayout(makeButtonRow(owner, nullptr,
                                     {{Action::Teach, "Box"},
                                      {Action::TeachPolygon, "Polygon"},
                                      {Action::LoadTemplate, "Load…"},
                                      {Action::RubOut, "Rub out"}}));
    buttons->layout()->setContentsMargins(0, 0, 0, 4);
    addBelow(buttons);
}

void TemplateRow::display(const Params& params, const Params& resolved)
{
    KindParams<Match> shown;
    shown.templates = params.of<Match>().templates;
    if (resolved.of<Match>().templates == shown.templates)
        shown.outlines = resolved.of<Match>().outlines;
    if (std::exchange(m_shown, shown) == shown)
        return;
    ParamRow::display(params, resolved);
    while (const std::unique_ptr<QLayoutItem> entry{m_entries->takeAt(0)}) {
        // Its own button may be what has brought this about.
        entry->widget()->hide();
        entry->widget()->deleteLater();
    }
    for (std::size_t i = 0; i < shown.templates.size(); ++i)
        m_entries->addWidget(makeEntry(i));
}

QWidget* TemplateRow::makeEntry(std::size_t index)
{
    const Template& one = m_shown.templates[index];
    auto* entry = new QWidget;
    QLabel* picture = makeLabel();
    try {
        picture->setPixmap(thumbnailOf(one, index < m_shown.outlines.size() ? m_shown.outlines[index].get() : nullptr,
                                       devicePixelRatioF()));
    } catch (const Error&) {
        picture->setText("damaged"); // The detector says more.
    }
    auto* name = new QLineEdit(toQt(one.name));
    name->setAccessibleName("The template's name");
    QAction* remove = makeAction(entry, Action::RemoveTemplate, "Remove this template");
    remove->setIcon(icon("close"));
    auto* layout = new QHBoxLayout(entry);
    layout->setContentsMargins({});
    layout->addWidget(picture);
    layout->addWidget(name, 1);
    layout->addWidget(makeButton(remove));

    connect(name, &QLineEdit::editingFinished, this, [this, index, name, templates = m_shown.templates]() mutable {
        templates[index].name = name->text().replace(';', ',').replace('=', '-').toStdString();
        if (name->isModified() && name->isVisible())
            offer(templates);
    });
    connect(remove, &QAction::triggered, this, [this, index] {
        std::vector<Template> templates = m_shown.templates;
        templates.erase(templates.begin() + static_cast<std::ptrdiff_t>(index));
        offer(templates);
    });
    return entry;
}

void TemplateRow::offer(const std::vector<Template>& templates)
{
    Params params;
    params.of<Match>().templates = templates;
    edit(toQt(spec().get(params)));
}

} // namespace houghscope
