#pragma once

#include "app/window/workspace.h"
#include "core/result.h"

#include <QObject>

class QAction;
class QPainter;
class QPainterPath;

namespace houghscope {

struct Pane;

/// Draws the surest of the rejected candidates faintly, and says why the one under the cursor was rejected.
class NearMisses : public QObject {
public:
    explicit NearMisses(const Workspace& workspace);

private:
    void choose();
    void follow();
    void paint(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    QAction* m_action;
    std::vector<Candidate> m_shown;
    std::optional<Candidate> m_hovered;
};

/// In the picture; of a line, the part that edges support.
QPainterPath outlinePath(const Candidate& candidate, const Result& result);

} // namespace houghscope
