#include "ui/panels/tour_card.h"

#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace houghscope {

TourCard::TourCard()
    : m_title(makeLabel({}, "heading"))
    , m_text(makeLabel())
    , m_back(makeAction(this, Action::TourBack, "Back", Qt::Key_PageUp))
    , m_next(makeAction(this, Action::TourNext, "Next", Qt::Key_PageDown))
{
    setObjectName("tour-card");
    setProperty("staysInFullScreen", true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_title->setObjectName("tour-title");
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignTop);
    // Room for the longest, so that the picture stays where it is from step to step.
    m_text->setFixedHeight(52);
    QAction* close = makeAction(this, Action::TourClose, "End the tour");
    close->setIcon(icon("close"));

    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    for (const PanelButton& spec : {PanelButton{Action::TourBack, "Back"}, {Action::TourNext, "Next", {}, "primary"}}) {
        QToolButton* button = makePanelButton(*this, spec);
        button->setFixedSize(64, 24);
        top->addWidget(button);
    }
    top->addWidget(makeButton(close));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 6, 6, 2);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_text);

    connect(m_back, &QAction::triggered, this, [this] { emit stepRequested(-1); });
    connect(m_next, &QAction::triggered, this, [this] { emit stepRequested(1); });
    connect(close, &QAction::triggered, this, &TourCard::closeRequested);
    hide();
}

void TourCard::showStep(int step, int stepCount, const QString& title, const QString& text)
{
    m_title->setText(QString("%1 of %2  ·  %3").arg(step + 1).arg(stepCount).arg(title));
    m_text->setText(text);
    m_back->setEnabled(step > 0);
    m_next->setIconText(step + 1 < stepCount ? "Next" : "Done");
    show();
}

void TourCard::setReady(bool ready)
{
    m_next->setEnabled(ready);
}

} // namespace houghscope
