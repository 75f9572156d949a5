#include "ui/panels/notice.h"

#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QStyle>
#include <QTimer>
#include <QToolButton>

namespace houghscope {
namespace {

/// Wraps the text to the room that the notice has in its parent.
void fitText(QLabel& label, const QToolButton& accept)
{
    constexpr int marginsAndDismiss = 90;
    constexpr int minWidth = 100;
    constexpr int maxWidth = 620;
    constexpr int minHeight = 22;
    constexpr int slack = 8;
    const QWidget* area = label.parentWidget()->parentWidget();
    const int besideText = marginsAndDismiss + (accept.isHidden() ? 0 : accept.sizeHint().width());
    const int room = area ? std::clamp(area->width() - besideText, minWidth, maxWidth) : maxWidth;
    label.setFixedWidth(std::min(label.fontMetrics().horizontalAdvance(label.text()) + slack, room));
    label.setMinimumHeight(0); // heightForWidth() is never below the last one.
    label.setFixedHeight(std::max(label.heightForWidth(label.width()), minHeight));
}

/// Calls back whenever the parent of a widget is resized.
class ParentWatcher : public QObject {
public:
    ParentWatcher(QWidget* child, std::function<void()> resized)
        : QObject(child)
        , m_resized(std::move(resized))
    {
        child->installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched == parent() && event->type() == QEvent::ParentChange && watched->parent())
            watched->parent()->installEventFilter(this);
        else if (watched != parent() && event->type() == QEvent::Resize)
            m_resized();
        return false;
    }

private:
    std::function<void()> m_resized;
};

} // namespace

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
    QAction* dismiss = makeAction(this, Action::Close, "Dismiss");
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
    new ParentWatcher(this, [this] { fitText(*m_text, *m_accept); });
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
    fitText(*m_text, *m_accept);
    show();
}

} // namespace houghscope
