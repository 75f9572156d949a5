#include "ui/panels/notice.h"

#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QStyle>
#include <QTimer>
#include <QToolButton>

namespace houghscope {

Notice::Notice()
    : m_text(makeLabel())
    , m_accept(new QToolButton)
    , m_expiry(new QTimer(this))
{
    setProperty("role", "notice");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QAction* dismiss = makeAction(this, "close", "Dismiss");
    QToolButton* button = makeButton(dismiss);
    button->setIconSize({14, 14});

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(m_text);
    layout->addWidget(m_accept);
    layout->addWidget(button, 0, Qt::AlignTop);

    m_accept->setObjectName("accept-offer");
    m_accept->setProperty("role", "primary");
    connect(m_accept, &QToolButton::clicked, this, [this] {
        hide();
        m_accepted();
    });
    m_expiry->setSingleShot(true);
    connect(m_expiry, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    hide();
}

void Notice::warn(const QString& text, Topic topic)
{
    m_expiry->stop();
    present(text, topic);
}

void Notice::resolve(Topic topic)
{
    if (m_topic == topic)
        hide();
}

void Notice::tell(const QString& text)
{
    m_expiry->start(3000 + 40 * static_cast<int>(text.size()));
    present(text, Topic::None);
}

void Notice::offer(const QString& text, const QString& button, std::function<void()> accept, Topic topic)
{
    m_expiry->stop();
    m_accepted = std::move(accept);
    present(text, topic, button);
}

void Notice::withdrawOffer()
{
    if (!m_accept->isHidden())
        hide();
}

QString Notice::text() const
{
    return isHidden() ? QString() : m_text->text();
}

void Notice::present(const QString& text, Topic topic, const QString& button)
{
    m_topic = topic;
    m_accept->setHidden(button.isEmpty());
    m_accept->setText(button);
    setProperty("problem", topic != Topic::None);
    style()->polish(this);
    m_text->setText(text);
    m_text->ensurePolished();
    const int besideText = 90 + (button.isEmpty() ? 0 : m_accept->sizeHint().width());
    const int room = parentWidget() ? std::clamp(parentWidget()->width() - besideText, 100, 620) : 620;
    m_text->setFixedWidth(std::min(m_text->fontMetrics().horizontalAdvance(text) + 8, room));
    m_text->setFixedHeight(
        std::max(m_text->fontMetrics().boundingRect(0, 0, m_text->width(), 0, Qt::TextWordWrap, text).height(), 22));
    show();
}

} // namespace houghscope
