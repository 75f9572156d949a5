#pragma once

#include <QKeySequence>
#include <QString>

#include <vector>

class QAction;
class QBoxLayout;
class QLabel;
class QToolButton;

namespace houghscope {

/// A tooltip that shows this text as it is, wrapped, whatever markup it seems to hold.
QString plainToolTip(const QString& text);

/// A label that never reads its text as markup. `role` selects its look in the style sheet.
QLabel* makeLabel(const QString& text = {}, const char* role = nullptr);

/// An action named `name`, with the icon of that name if there is one. The tooltip gains the shortcut.
QAction* makeAction(QObject* parent, const QString& name, const QString& text, const QKeySequence& shortcut = {},
                    const QString& help = {});

QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A framed button in a panel, for the action of that name.
struct PanelButton {
    QString action;
    QString text;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    QString icon = {};
    const char* role = "framed";
};

/// Named `ACTION-button`. The action is a child of `owner`.
QToolButton* makePanelButton(const QObject& owner, const PanelButton& spec);
/// The buttons share the width that `title`, which may be null, leaves.
QBoxLayout* makeButtonRow(const QObject& owner, QLabel* title, const std::vector<PanelButton>& buttons);

} // namespace houghscope
