#include "ui/panels/section.h"

#include "ui/theme.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace houghscope {
namespace {

QToolButton* makeToggle(const QString& name, const QString& text, const char* role)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setProperty("role", role);
    button->setCheckable(true);
    return button;
}

QWidget* makeColumn()
{
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    return column;
}

} // namespace

Section::Section(const QString& title, bool open)
    : m_heading(makeToggle("open-" + title.toLower(), title, "heading"))
    , m_hiddenChanges(makeLabel({}, "changed"))
    , m_more(makeToggle("more-" + title.toLower(), "More", "chip"))
    , m_common(makeColumn())
    , m_advanced(makeColumn())
{
    setProperty("role", "section");
    m_heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_heading->setIconSize({11, 11});
    m_heading->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_heading->setChecked(open);
    m_hiddenChanges->setObjectName("changes-" + title.toLower());
    m_more->setToolTip("Show the rarely needed controls");

    auto* top = new QHBoxLayout;
    top->addWidget(m_heading);
    top->addWidget(m_hiddenChanges);
    top->addWidget(m_more);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 4, 12, 4);
    layout->setSpacing(1);
    layout->addLayout(top);
    layout->addWidget(m_common);
    layout->addWidget(m_advanced);

    connect(m_heading, &QToolButton::toggled, this, &Section::fold);
    connect(m_more, &QToolButton::toggled, this, &Section::fold);
}

void Section::add(QWidget* widget, bool advanced)
{
    (advanced ? m_advanced : m_common)->layout()->addWidget(widget);
    fold();
}

void Section::setChanged(const QStringList& common, const QStringList& advanced)
{
    if (common == m_commonChanges && advanced == m_advancedChanges)
        return;
    m_commonChanges = common;
    m_advancedChanges = advanced;
    fold();
}

void Section::fold()
{
    const bool open = m_heading->isChecked();
    const bool hasCommon = m_common->layout()->count() > 0;
    const bool hasAdvanced = m_advanced->layout()->count() > 0;
    m_heading->setIcon(icon(open ? "unfolded" : "folded"));
    m_more->setVisible(open && hasCommon && hasAdvanced);
    m_common->setVisible(open && hasCommon);
    m_advanced->setVisible(open && hasAdvanced && (m_more->isChecked() || !hasCommon));

    const QStringList hidden =
        (open ? QStringList() : m_commonChanges) + (m_advanced->isHidden() ? m_advancedChanges : QStringList());
    m_hiddenChanges->setText((hidden.size() == 1 ? hidden.front() : QString::number(hidden.size())) + " changed");
    m_hiddenChanges->setToolTip("Changed: " + hidden.join(", "));
    m_hiddenChanges->setVisible(!hidden.isEmpty());
}

} // namespace houghscope
