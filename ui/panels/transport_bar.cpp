#include "ui/panels/transport_bar.h"

#include "ui/panels/slider.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace houghscope {

TransportBar::TransportBar()
    : m_play(makeAction(this, Action::Play, "Play", Qt::Key_Space, "Play or pause; freezes a camera"))
    , m_back(makeAction(this, Action::StepBack, "Previous frame", Qt::Key_Comma))
    , m_forward(makeAction(this, Action::StepForward, "Next frame", Qt::Key_Period))
    , m_loop(makeAction(this, Action::Loop, "Loop"))
    , m_timeline(new Slider)
    , m_position(makeLabel({}, "muted"))
{
    setObjectName("transport");
    setIconSize({18, 18});
    m_loop->setCheckable(true);
    m_loop->setChecked(true);
    m_timeline->setObjectName("timeline");
    m_timeline->setAccessibleName("Timeline");
    m_position->setObjectName("position");
    m_position->setContentsMargins(6, 0, 6, 0);

    auto* speed = new QComboBox;
    speed->setObjectName("speed");
    speed->setAccessibleName("Speed");
    speed->setToolTip("Speed");
    speed->setFocusPolicy(Qt::TabFocus);
    for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0})
        speed->addItem(QString("%1×").arg(factor), factor);
    speed->setCurrentIndex(speed->findData(1.0));

    addActions({m_back, m_play, m_forward});
    m_timelineItem = addWidget(m_timeline);
    addWidget(m_position);
    m_speedItem = addWidget(speed);
    addAction(m_loop);

    connect(m_play, &QAction::triggered, this, [this] { emit playRequested(!m_playing); });
    connect(m_back, &QAction::triggered, this, [this] { emit stepRequested(-1); });
    connect(m_forward, &QAction::triggered, this, [this] { emit stepRequested(1); });
    connect(m_loop, &QAction::toggled, this, &TransportBar::loopChanged);
    connect(m_timeline, &QSlider::valueChanged, this, &TransportBar::seekRequested);
    connect(m_timeline, &QSlider::sliderPressed, this, [this] { emit playRequested(false); });
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { emit speedChanged(speed->currentData().toDouble()); });
    setMedium(Medium::Still, 0);
}

void TransportBar::setMedium(Medium medium, std::int64_t frameCount)
{
    m_medium = medium;
    const bool hasEnd = medium == Medium::Timeline;
    const bool steps = hasEnd || medium == Medium::Endless;
    m_play->setEnabled(medium != Medium::Still);
    for (QAction* action : {m_back, m_forward, m_speedItem})
        action->setVisible(steps);
    m_loop->setVisible(hasEnd);
    m_timelineItem->setVisible(hasEnd);
    m_position->setSizePolicy(hasEnd ? QSizePolicy::Preferred : QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_position->setMinimumWidth(0);
    for (QAction* action : std::as_const(m_cameraControls))
        action->setVisible(medium == Medium::Camera);

    const QSignalBlocker quiet(m_timeline);
    m_timeline->setRange(0, static_cast<int>(std::clamp<std::int64_t>(frameCount - 1, 0, INT_MAX)));
    static_cast<QToolButton*>(widgetForAction(m_play))
        ->setToolButtonStyle(medium == Medium::Camera ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    setPlaying(m_playing);
}

void TransportBar::setPlaying(bool playing)
{
    m_playing = playing;
    m_play->setIcon(icon(playing ? "pause" : "play"));
    if (m_medium == Medium::Camera)
        m_play->setText(playing ? "Freeze" : "Go live");
    else
        m_play->setText(playing ? "Pause" : "Play");
}

void TransportBar::setPosition(std::int64_t index, const QString& where)
{
    const bool hasEnd = m_medium == Medium::Timeline;
    m_position->setText(hasEnd ? where + QString("   %1 / %2").arg(index + 1).arg(m_timeline->maximum() + 1LL) : where);
    // Only ever growing, so that the timeline does not twitch.
    m_position->setMinimumWidth(std::max(m_position->minimumWidth(), m_position->sizeHint().width()));
    if (hasEnd && !m_timeline->isSliderDown()) {
        const QSignalBlocker quiet(m_timeline);
        m_timeline->setValue(static_cast<int>(index));
    }
}

void TransportBar::addCameraControl(QAction* action)
{
    addAction(action);
    action->setVisible(m_medium == Medium::Camera);
    m_cameraControls.append(action);
}

} // namespace houghscope
