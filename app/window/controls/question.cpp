#include "app/window/controls/question.h"

#include "app/window/session/session.h"
#include "app/window/workspace.h"

#include <QPushButton>

namespace houghscope {

void ask(const Workspace& workspace, const QString& title, const QString& text, const std::vector<Answer>& answers)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, QMessageBox::NoButton, &workspace.window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    for (const Answer& answer : answers) {
        QPushButton* button = box->addButton(answer.label, answer.role);
        if (!box->defaultButton())
            box->setDefaultButton(button);
        // Once the box has gone, since until then the window can neither close nor show another.
        QObject::connect(button, &QPushButton::clicked, box,
                         [&session = workspace.session, follows = answer.follows] { session.onGuiThread(follows); });
    }
    box->open();
}

} // namespace houghscope
