#pragma once

#include <QFrame>

class QAction;
class QLabel;

namespace houghscope {

/// A strip with one step of a tour, and the buttons that go on.
class TourCard : public QFrame {
    Q_OBJECT

public:
    TourCard();

    /// `step` counts from 0.
    void showStep(int step, int stepCount, const QString& title, const QString& text);
    /// Whether the next step may be asked for yet.
    void setReady(bool ready);

signals:
    void stepRequested(int steps);
    void closeRequested();

private:
    QLabel* m_title;
    QLabel* m_text;
    QAction* m_back;
    QAction* m_next;
};

} // namespace houghscope
