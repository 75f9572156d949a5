#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QTimer;
class QToolButton;

namespace houghscope {

/// A message that floats over the picture and never takes the focus. Each replaces the last.
class Notice : public QFrame {
    Q_OBJECT

public:
    /// What a problem is about, so that it can go once that is put right.
    enum class Topic : std::uint8_t { None, Source, Detector, Recovery, Edit, Output, Calibration, Work };

    Notice();

    /// Stays until it is dismissed or resolved.
    void warn(const QString& text, Topic topic);
    void resolve(Topic topic);
    /// Goes by itself.
    void tell(const QString& text);
    /// Has a button, and stays until that is pressed or the offer is withdrawn.
    void offer(const QString& text, const QString& button, std::function<void()> accept, Topic topic = Topic::None);
    void withdrawOffer();

    /// Empty while hidden.
    QString text() const;

private:
    void present(const QString& text, Topic topic, const QString& button = {});

    QLabel* m_text;
    QToolButton* m_accept;
    std::function<void()> m_accepted;
    QTimer* m_expiry;
    Topic m_topic = Topic::None;
};

} // namespace houghscope
