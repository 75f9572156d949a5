#pragma once

#include <QFrame>

class QToolButton;
class QVBoxLayout;

namespace houghscope {

/// A titled group of controls that folds away, with the rarely needed ones behind "More". Its buttons are named
/// `open-TITLE` and `more-TITLE`.
class Section : public QFrame {
public:
    Section(const QString& title, bool open);

    void add(QWidget* widget, bool advanced = false);

private:
    void fold();

    QToolButton* m_heading;
    QToolButton* m_more;
    QWidget* m_common;
    QWidget* m_advanced;
};

} // namespace houghscope
