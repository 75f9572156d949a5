#pragma once

#include "app/window/workspace.h"
#include "core/tuning.h"

#include <QObject>

class QAction;

namespace houghscope {

class Searches;
class ToolControls;
class TuningPanel;

/// The tools that draw a missed shape, and the answer's change.
class AskControls : public QObject {
public:
    AskControls(const Workspace& workspace, ToolControls& tools, Searches& searches, TuningPanel& panel);

private:
    /// An answer holds only for the frame and the parameters that it was given for.
    struct Question {
        Example shape;
        Frame frame;
        Params params;

        bool isOpen = true; ///< Until its change is applied.
    };

    void ask(const Example& shape);
    void apply();
    void dropIfStale();

    Workspace m_workspace;
    Searches& m_searches;
    TuningPanel& m_panel;
    QAction* m_apply;
    std::optional<Question> m_question;
    Explanation m_answer;
};

} // namespace houghscope
