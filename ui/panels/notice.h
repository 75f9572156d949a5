#pragma once

#include <QFrame>

class QLabel;
class QTimer;

namespace houghscope {

/// A message that floats over the picture and never takes the focus. Each replaces the last.
class Notice : public QFrame {
    Q_OBJECT

public:
    /// What a problem is about, so that it can go once that is put right.
    enum class Topic : std::uint8_t { None, Source, Detector, Recovery, Edit, Output };

    Notice();

    /// Stays until it is dismissed or resolved.
    void warn(const QString& text, Topic topic);
    void resolve(Topic topic);
    /// Goes by itself.
    void tell(const QString& text);

    /// Empty while hidden.
    QString text() const;

private:
    void present(const QString& text, Topic topic);

    QLabel* m_text;
    QTimer* m_expiry;
    Topic m_topic = Topic::None;
};

} // namespace houghscope
