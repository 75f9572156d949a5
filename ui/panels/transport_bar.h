#pragma once

#include <QToolBar>

class QComboBox;
class QLabel;

namespace houghscope {

class Slider;

/// Play, pause and the timeline; for a camera, freeze.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    enum class Medium : std::uint8_t {
        Still,
        Timeline, ///< It has an end.
        Endless,
        Camera,
    };

    TransportBar();

    void setMedium(Medium medium, std::int64_t frameCount);
    void setPlaying(bool playing);
    /// `where` is the time, or the name of the file in a folder.
    void setPosition(std::int64_t index, const QString& where);

    /// Shown only for a camera.
    void addCameraControl(QAction* action);
    QList<QAction*> commands() const { return {m_play, m_back, m_forward, m_loop}; }

signals:
    void playRequested(bool play);
    void stepRequested(int frames);
    void seekRequested(std::int64_t index);
    void loopChanged(bool loop);
    void speedChanged(double speed);

private:
    Medium m_medium = Medium::Still;
    bool m_playing = false;
    QAction* m_play;
    QAction* m_back;
    QAction* m_forward;
    QAction* m_loop;
    Slider* m_timeline;
    QLabel* m_position;
    QAction* m_timelineItem = nullptr;
    QAction* m_speedItem = nullptr;
    QList<QAction*> m_cameraControls;
};

} // namespace houghscope
