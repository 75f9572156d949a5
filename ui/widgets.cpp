#include "ui/widgets.h"

#include "ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace houghscope {

QString plainToolTip(const QString& text)
{
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QLabel* makeLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QAction* makeAction(QObject* parent, const Action& which, const QString& text, const QKeySequence& shortcut,
                    const QString& help)
{
    const QString name = which.name();
    auto* action = new QAction(icon(name), text, parent);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    action->setIconVisibleInMenu(false);
    const QString tip = help.isEmpty() ? action->iconText() : help;
    action->setToolTip(shortcut.isEmpty() ? tip : tip + " (" + shortcut.toString(QKeySequence::NativeText) + ")");
    return action;
}

QAction* findAction(const QObject& owner, const Action& which)
{
    return owner.findChild<QAction*>(which.name());
}

QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* makePanelButton(const QObject& owner, const PanelButton& spec)
{
    auto* action = findAction(owner, spec.action);
    action->setIconText(spec.text);
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    QToolButton* button =
        makeButton(action, spec.icon.isEmpty() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    button->setObjectName(spec.action.name() + "-button");
    button->setAccessibleName(QString(action->text()).remove('&'));
    button->setProperty("role", spec.role);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    button->setFixedHeight(28);
    return button;
}

QBoxLayout* makeButtonRow(const QObject& owner, QLabel* title, const std::vector<PanelButton>& buttons)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    if (title) {
        title->setMinimumWidth(64);
        row->addWidget(title);
    }
    for (const PanelButton& button : buttons)
        row->addWidget(makePanelButton(owner, button), 1);
    return row;
}

} // namespace houghscope
