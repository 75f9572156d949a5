#pragma once

#include "core/tuning.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QScrollArea;
class QToolButton;
class QVBoxLayout;

namespace houghscope {

/// Shows the answer about a missed shape, the marks and what tuning made of them.
class TuningPanel : public QWidget {
public:
    TuningPanel();

    /// Lays the panel out around the actions of `owner`, which it knows by name.
    void placeActions(const QObject& owner);

    void showAnswer(const Explanation& answer);
    void showAnswerApplied(const Explanation& answer);
    void clearAnswer();

    void showMarks(std::size_t wanted, std::size_t unwanted, std::size_t frames);

    void showTuning(const Tuning& tuning, const Changes& changes, bool ignoresUnmarked);
    void clearTuning();

    /// `done` runs from 0 to 1.
    void showProgress(const QString& work, double done);
    void hideProgress();

private:
    void addAsking(QVBoxLayout& column, const QObject& owner);
    void addMarking(QVBoxLayout& column, const QObject& owner);
    void addTuning(QVBoxLayout& column, const QObject& owner);
    void reveal(QWidget* widget);

    QScrollArea* m_scroller;
    QLabel* m_answer;
    QLabel* m_remedy;
    QToolButton* m_apply = nullptr;
    QLabel* m_marks;
    QLabel* m_scores;
    QLabel* m_outcome;
    QLabel* m_unmarkedHint;
    QWidget* m_busy;
    QLabel* m_work;
    QProgressBar* m_progress;
};

} // namespace houghscope
