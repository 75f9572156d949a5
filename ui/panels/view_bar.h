#pragma once

#include "core/kind.h"
#include "core/stage_view.h"

#include <QToolBar>

class QActionGroup;
class QComboBox;

namespace houghscope {

/// Chooses what the canvas shows: the stage, the layout and the pyramid's level.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    ViewBar();

    std::vector<StageView> views() const;
    Stage stage() const;
    void setStage(Stage stage);
    void showBesideSource(Stage stage);

    /// What the last run had: its pyramid's levels and its kinds, whose votes are among all the stages.
    void setLimits(int levelCount, KindSet sought);

    QList<QAction*> stageActions() const;
    QList<QAction*> layoutActions() const;

signals:
    void viewsChanged();

private:
    void addStages();
    void addLayouts();
    void addLevels();
    void changed();

    QActionGroup* m_stages;
    QActionGroup* m_layouts;
    QComboBox* m_stage;
    QComboBox* m_level;
    QAction* m_levelItem = nullptr;
    KindSet m_sought;
};

} // namespace houghscope
