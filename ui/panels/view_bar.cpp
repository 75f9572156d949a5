#include "ui/panels/view_bar.h"

#include "core/views.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QActionGroup>
#include <QComboBox>
#include <QLabel>

namespace houghscope {
namespace {

/// In the order of the layouts' actions.
enum class Layout : std::uint8_t { One, SideBySide, Grid };

bool isChosen(const QActionGroup& layouts, Layout layout)
{
    return layouts.actions().at(static_cast<int>(layout))->isChecked();
}

} // namespace

ViewBar::ViewBar()
    : m_stages(new QActionGroup(this))
    , m_layouts(new QActionGroup(this))
    , m_stage(new QComboBox)
    , m_level(new QComboBox)
{
    setObjectName("view-bar");
    setIconSize({18, 18});
    addStages();
    addLayouts();
    addLevels();
    changed();
}

std::vector<StageView> ViewBar::views() const
{
    const auto view = [this](Stage shown) {
        return StageView{shown, hasLevels(shown) ? std::max(m_level->currentIndex(), 0) : 0, {}};
    };
    if (isChosen(*m_layouts, Layout::One))
        return {view(stage())};
    if (isChosen(*m_layouts, Layout::SideBySide))
        return {view(Stage::Source), view(stage())};
    std::vector<StageView> all;
    for (const StageSpec& spec : stageTable()) {
        if (!spec.kind || m_sought[spec.kind->index()])
            all.push_back(view(spec.stage));
    }
    return all;
}

Stage ViewBar::stage() const
{
    return static_cast<Stage>(m_stage->currentIndex());
}

void ViewBar::setStage(Stage stage)
{
    m_stages->actions().at(static_cast<int>(stage))->trigger();
}

void ViewBar::showBesideSource(Stage stage)
{
    setStage(stage);
    m_layouts->actions().at(static_cast<int>(Layout::SideBySide))->trigger();
}

void ViewBar::setLimits(int levelCount, KindSet sought)
{
    for (int level = m_level->count(); level < levelCount; ++level)
        m_level->addItem(level == 0 ? "Full size" : QString("1/%1 size").arg(1 << level));
    while (m_level->count() > std::max(levelCount, 1))
        m_level->removeItem(m_level->count() - 1);
    if (std::exchange(m_sought, sought) != sought)
        changed();
}

QList<QAction*> ViewBar::stageActions() const
{
    return m_stages->actions();
}

QList<QAction*> ViewBar::layoutActions() const
{
    return m_layouts->actions();
}

void ViewBar::addStages()
{
    constexpr std::size_t stageKeyCount = 8;
    for (std::size_t i = 0; i < stageTable().size(); ++i) {
        const QString label = toQt(stageTable()[i].label);
        QAction* action =
            m_stages->addAction(makeAction(this, {Action::Stage, toQt(stageTable()[i].key)}, label,
                                           i < stageKeyCount ? QKeySequence(QString::number(i + 1)) : QKeySequence()));
        action->setCheckable(true);
        action->setChecked(i == 0);
        m_stage->addItem(label);
        connect(action, &QAction::triggered, this, [this, i] {
            m_stage->setCurrentIndex(static_cast<int>(i));
            if (isChosen(*m_layouts, Layout::Grid))
                m_layouts->actions().front()->trigger();
        });
    }
    m_stage->setObjectName("stage");
    m_stage->setAccessibleName("Stage");
    m_stage->setToolTip(QString("The stage shown (keys 1 to %1)").arg(stageKeyCount));
    m_stage->setFocusPolicy(Qt::TabFocus);
    m_stage->setMinimumWidth(116);

    addWidget(m_stage);
    addWidget(makeLabel(" "));
    connect(m_stage, &QComboBox::activated, this, [this](int index) { setStage(static_cast<Stage>(index)); });
    connect(m_stage, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_stages->actions().at(index)->setChecked(true);
        changed();
    });
}

void ViewBar::addLayouts()
{
    m_layouts->addAction(makeAction(this, Action::OneView, "One view", Qt::ALT | Qt::Key_1));
    QAction* pair = m_layouts->addAction(
        makeAction(this, Action::SideBySide, "Side by side", Qt::ALT | Qt::Key_2, "The source beside a stage"));
    m_layouts->addAction(makeAction(this, Action::AllStages, "All stages", Qt::ALT | Qt::Key_3));
    for (QAction* action : m_layouts->actions())
        action->setCheckable(true);
    m_layouts->actions().front()->setChecked(true);
    addActions(m_layouts->actions());
    connect(m_layouts, &QActionGroup::triggered, this, [this, pair] {
        if (pair->isChecked() && m_stage->currentIndex() == 0)
            setStage(Stage::Edges);
        changed();
    });
}

void ViewBar::addLevels()
{
    m_level->setObjectName("level");
    m_level->setAccessibleName("Pyramid level");
    m_level->setToolTip("The pyramid's level; large circles are found on small levels");
    m_level->setFocusPolicy(Qt::TabFocus);
    m_level->setMinimumWidth(92);
    addWidget(makeLabel(" "));
    m_levelItem = addWidget(m_level);
    connect(m_level, &QComboBox::currentIndexChanged, this, &ViewBar::changed);
}

void ViewBar::changed()
{
    const std::vector<StageView> shown = views();
    m_levelItem->setVisible(std::ranges::any_of(shown, hasLevels, &StageView::stage));
    emit viewsChanged();
}

} // namespace houghscope
