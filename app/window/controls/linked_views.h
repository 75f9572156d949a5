#pragma once

#include "app/window/controls/lookup.h"
#include "app/window/workspace.h"
#include "core/kind.h"

class QPainter;

namespace houghscope {

/// Shows how the picture and the accumulators answer each other: the votes of the edge pixel under the cursor, the
/// shape of the cell under it, and the edge pixels that support the selected detection.
class LinkedViews : public QObject {
public:
    explicit LinkedViews(const Workspace& workspace);

    /// Known once the cursor has been on the picture beside an accumulator.
    std::optional<EdgePoint> edgeNear(const CanvasPoint& at) const;

private:
    void follow();
    void askForSupport();
    void paint(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    Lookup<std::vector<EdgePoint>> m_edges;
    Lookup<std::vector<EdgePoint>> m_support;
    bool m_edgesAreStale = true;
    std::optional<EdgePoint> m_voter;
    std::optional<Shape> m_candidate;
};

} // namespace houghscope
