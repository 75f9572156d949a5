#pragma once

#include "ui/action.h"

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

/// With the icon of its name, if there is one. The tooltip gains the shortcut.
QAction* makeAction(QObject* parent, const Action& which, const QString& text, const QKeySequence& shortcut = {},
                    const QString& help = {});

/// Among the descendants of `owner`.
QAction* findAction(const QObject& owner, const Action& which);

QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// A framed button in a panel.
struct PanelButton {
    Action action;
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
