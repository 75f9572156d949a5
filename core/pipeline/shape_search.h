#pragma once

#include "core/evidence/finder.h"
#include "core/runtime/workers.h"

namespace houghscope {

/// From edges to the shapes of all kinds. The kinds work side by side: each has a queue of its own on a GPU, and makes
/// its candidates on a thread of its own.
class ShapeSearch {
public:
    explicit ShapeSearch(EdgeFinder& edges);

    /// In the order of Shape.
    const std::vector<std::unique_ptr<Finder>>& finders() const { return m_finders; }

    /// Enqueues the work for the kinds that the edges' parameters seek.
    void start();
    /// Waits for it, and fills in the shapes, the verdicts and what each `auto` chose.
    void finish(Result& result);

private:
    void propose(Result& result);

    EdgeFinder& m_edges;
    std::vector<std::unique_ptr<Finder>> m_finders;
    std::vector<std::size_t> m_sought;
    /// Kept from run to run, for their memory.
    std::array<std::vector<Proposal>, kindCount> m_ranked;
    Workers m_workers;
};

} // namespace houghscope
