#include "app/window/controls/linked_views.h"

#include "app/window/findings.h"
#include "core/pipeline.h"
#include "core/views.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/canvas_input.h"
#include "ui/canvas/vote_marks.h"

namespace houghscope {
namespace {

using namespace std::chrono_literals;

bool showsVotes(const Pane& pane)
{
    return isVotes(pane.view.stage);
}

/// The edges come row by row, so only a band of them is looked at.
std::optional<EdgePoint> nearestEdge(const std::vector<EdgePoint>& edges, Point point, double tolerance)
{
    const double top = point.y - tolerance - 2;
    const double bottom = point.y + tolerance + 2;
    std::optional<EdgePoint> nearest;
    auto edge = std::ranges::partition_point(edges, [=](const EdgePoint& e) { return e.position.y < top; });
    for (; edge != edges.end() && edge->position.y <= bottom; ++edge) {
        if (const double gap = distance(edge->position, point); gap <= tolerance) {
            tolerance = gap;
            nearest = *edge;
        }
    }
    return nearest;
}

} // namespace

LinkedViews::LinkedViews(const Workspace& workspace)
    : m_workspace(workspace)
    , m_edges(workspace.session, 200ms, [this] { follow(); })
    , m_support(workspace.session, 30ms, [this] { m_workspace.canvas.updateLayers(); })
{
    connect(&workspace.input, &CanvasInput::cursorMoved, this, &LinkedViews::follow);
    connect(&workspace.canvas, &Canvas::arranged, this, &LinkedViews::follow);
    connect(&workspace.findings, &Findings::selectionChanged, this, &LinkedViews::askForSupport);
    connect(&workspace.session, &Session::analysed, this, [this] {
        m_edgesAreStale = true;
        askForSupport();
    });
    workspace.canvas.addLayer([this](QPainter& painter, const Pane& pane) { paint(painter, pane); });
}

std::optional<EdgePoint> LinkedViews::edgeNear(const CanvasPoint& at) const
{
    return nearestEdge(m_edges.value(), at.point, std::max(1.0, at.tolerance()));
}

void LinkedViews::follow()
{
    if (m_voter || m_candidate)
        m_workspace.canvas.updateLayers();
    m_voter.reset();
    m_candidate.reset();
    const auto at = m_workspace.input.cursor();
    if (!at || std::ranges::none_of(m_workspace.canvas.panes(), showsVotes))
        return;

    const Result& result = m_workspace.session.analysis()->result;
    if (at->pane.showsFrame() && std::exchange(m_edgesAreStale, false))
        m_edges.ask(&Pipeline::edgePoints);
    if (const VoteSpace* space = voteSpaceOf(at->pane.view.stage))
        m_candidate = space->shapeAt(at->point, at->pane.votes(result.resolved), m_edges.value());
    else
        m_voter = edgeNear(*at);
    m_workspace.canvas.updateLayers();
}

void LinkedViews::askForSupport()
{
    const auto& selected = m_workspace.findings.selected();
    if (!selected) {
        m_support.forget();
        return;
    }
    m_support.ask([shape = selected->shape](Pipeline& pipeline) { return pipeline.support(shape); });
}

void LinkedViews::paint(QPainter& painter, const Pane& pane) const
{
    if (m_voter)
        paintVotesOf(painter, pane, *m_voter, m_workspace.session.analysis()->result.resolved);
    if (m_candidate && pane.showsFrame())
        paintCandidate(painter, pane, *m_candidate, m_workspace.session.analysis()->result.resolved);
    if (!showsVotes(pane))
        paintEdgePixels(painter, pane, m_support.value());
}

} // namespace houghscope
