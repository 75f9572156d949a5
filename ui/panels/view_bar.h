#pragma once

#include "core/stage_view.h"

#include <QToolBar>

class QActionGroup;
class QComboBox;
class QLabel;

namespace houghscope {

class Slider;

/// Chooses what the canvas shows: the stage, the layout, the pyramid's level and the accumulator's radius.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    ViewBar();

    std::vector<StageView> views() const;
    void setStage(Stage stage);

    /// What the last run had: its pyramid's levels and its range of radii.
    void setLimits(int levelCount, int smallestRadius, int largestRadius);

    QList<QAction*> stageActions() const;
    QList<QAction*> layoutActions() const;

signals:
    void viewsChanged();

private:
    void addStages();
    void addLayouts();
    void addRefinements();
    void changed();

    QActionGroup* m_stages;
    QActionGroup* m_layouts;
    QComboBox* m_stage;
    QComboBox* m_level;
    Slider* m_radius;
    QLabel* m_radiusText;
    QAction* m_levelItem = nullptr;
    QList<QAction*> m_radiusItems;
};

} // namespace houghscope
