#include "core/pipeline/shape_search.h"

#include "core/evidence/junctions.h"
#include "core/evidence/ranking.h"
#include "core/evidence/significance.h"

#include <algorithm>
#include <ranges>

namespace houghscope {

ShapeSearch::ShapeSearch(EdgeFinder& edges)
    : m_edges(edges)
{
    for (const Kind* kind : kinds())
        m_finders.push_back(kind->makeFinder(edges));
}

void ShapeSearch::start()
{
    m_sought.clear();
    for (const Kind* kind : kinds()) {
        if (kind->isSought(m_edges.params()))
            m_sought.push_back(kind->index());
    }
    Runtime& runtime = m_edges.runtime();
    m_edges.edges();
    if (m_sought.size() < 2 || !runtime.device().info().isGpu) {
        for (const std::size_t kind : m_sought)
            m_finders[kind]->start();
        runtime.queue().flush();
        return;
    }
    m_edges.features();
    const cl::Event measured = runtime.mark();
    for (const auto step : {&Finder::startEarly, &Finder::start}) {
        for (const std::size_t kind : m_sought) {
            const Runtime::Branch branch(runtime, kind, measured);
            std::invoke(step, m_finders[kind]);
            runtime.queue().flush();
        }
    }
    m_workers.expect(m_sought.size());
}

void ShapeSearch::propose(Result& result)
{
    for (std::vector<Proposal>& ranked : m_ranked)
        ranked.clear();
    try {
        for (const std::size_t kind : m_sought) {
            m_workers.start([this, kind, propose = m_finders[kind]->collect(result)] {
                propose(m_ranked.at(kind));
                rankSurestFirst(m_ranked.at(kind));
            });
        }
        // Only this thread may use the device.
        for (const std::size_t kind : m_sought) {
            m_workers.finishOldest();
            m_finders[kind]->verify(m_ranked.at(kind));
            rankSurestFirst(m_ranked.at(kind));
        }
    } catch (...) {
        m_workers.abandon();
        throw;
    }
}

void ShapeSearch::finish(Result& result)
{
    propose(result);
    const double minimum = minSignificance(result.resolved);
    result.resolved.significance = minimum;
    compete(m_ranked, minimum, result.frame.size);
    joinTangents(m_ranked, result.frame.size);

    std::size_t kept = 0;
    std::size_t all = 0;
    for (const std::size_t kind : m_sought) {
        m_finders[kind]->select(result, m_ranked.at(kind));
        kept += std::ranges::count_if(m_ranked.at(kind), [](const Proposal& one) { return !one.rejection; });
        all += m_ranked.at(kind).size();
    }
    result.kept.reserve(kept);
    result.rejected.reserve(all - kept);
    for (const Candidate& candidate : std::views::join(m_ranked))
        (candidate.rejection ? result.rejected : result.kept).push_back(candidate);
}

} // namespace houghscope
