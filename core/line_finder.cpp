#include "core/line_finder.h"

#include "core/selection/limits.h"

namespace houghscope {
namespace {

int threshold(const Params& params, Size size)
{
    return params.lines.votes.value_or(std::min(size.width, size.height) / 4);
}

} // namespace

const LineVotes& LineFinder::votes()
{
    const Params& params = m_edges.params();
    const Features* gate = params.lines.refine ? &m_edges.features() : nullptr;
    return m_votes.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), gate, params.lineSpace);
}

void LineFinder::start()
{
    m_peaks.run(m_edges.runtime(), votes(), threshold(m_edges.params(), m_edges.layout().size()));
}

void LineFinder::collect(Result& result)
{
    result.lines = m_peaks.lines(m_edges.runtime(), votes());
    result.resolved.lines.votes = threshold(result.params, result.frame.size);
    limitLines(result);
}

} // namespace houghscope
