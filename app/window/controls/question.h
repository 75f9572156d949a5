#pragma once

#include <QMessageBox>

#include <functional>
#include <vector>

namespace houghscope {

struct Workspace;

struct Answer {
    QString label;
    QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
    std::function<void()> follows = [] {};
};

/// Returns at once. The first answer is the default, and Escape gives the one that rejects.
void ask(const Workspace& workspace, const QString& title, const QString& text, const std::vector<Answer>& answers);

inline Answer cancelAnswer()
{
    return {"Cancel", QMessageBox::RejectRole};
}

} // namespace houghscope
