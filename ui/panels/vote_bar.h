#pragma once

#include "core/stage_view.h"

#include <QToolBar>

class QLabel;
class QSlider;

namespace houghscope {

class Slider;
class VoteSpace;

/// Chooses how an accumulator is shown: how far the voting has come, whether directions count, and the radius.
class VoteBar : public QToolBar {
    Q_OBJECT

public:
    VoteBar();

    /// Shows the controls that apply to it, and hides the bar for null. Another one starts with all its votes in.
    void setSpace(const VoteSpace* space);
    /// With the choices made here.
    StageView refined(StageView view) const;
    void setRadii(int smallest, int largest);
    /// Puts a button for the action before the others.
    void addTool(QAction* action);

    /// Its first position stands for all radii.
    QSlider& radius() const;
    QSlider& progress() const;
    QAction& replay() const { return *m_replay; }
    QAction& sweep() const { return *m_sweep; }
    QAction& wholeCurves() const { return *m_wholeCurves; }

signals:
    void changed();

private:
    QAction* addButton(QAction* action, const QString& text, bool plays);
    void announce();

    const VoteSpace* m_space = nullptr;
    QAction* m_replay;
    QAction* m_sweep;
    QAction* m_wholeCurves;
    Slider* m_progress;
    Slider* m_radius;
    QLabel* m_radiusText;
    QAction* m_afterTools;
    QList<QAction*> m_lociItems;
    QList<QAction*> m_radiusItems;
};

} // namespace houghscope
