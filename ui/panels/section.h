#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace houghscope {

/// A titled group of controls that folds away, with the rarely needed ones behind "More". Its buttons are named
/// `open-TITLE` and `more-TITLE`.
class Section : public QFrame {
public:
    Section(const QString& title, bool open);

    void add(QWidget* widget, bool advanced = false);
    /// Names the controls that are off their defaults, so that folding does not hide that.
    void setChanged(const QStringList& common, const QStringList& advanced);

private:
    void fold();

    QToolButton* m_heading;
    QLabel* m_hiddenChanges;
    QToolButton* m_more;
    QWidget* m_common;
    QWidget* m_advanced;
    QStringList m_commonChanges;
    QStringList m_advancedChanges;
};

} // namespace houghscope
