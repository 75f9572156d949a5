#include "core/line_finder.h"

#include "core/histogram.h"
#include "core/selection/limits.h"
#include "core/selection/lines.h"

namespace houghscope {
namespace {

/// A line has a peak for each side, and more where it is long or bent.
int peaksToFit(const Params& params)
{
    constexpr int usual = 600;
    constexpr int most = 8000;
    const auto ranges = std::max<std::ptrdiff_t>(1, std::ssize(params.angles));
    return params.lines.maxCount == 0 || params.lines.maxCount * ranges > 100 ? most : usual;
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
    const Params& params = m_edges.params();
    if (params.lines.refine)
        m_fit.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(), votes(), params.angles,
                  peaksToFit(params));
    else
        m_peaks.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), votes(), params.lines.votes);
}

void LineFinder::collect(Result& result)
{
    LineParams& resolved = result.resolved.lines;
    if (resolved.refine) {
        resolved.votes = resolved.votes.value_or(m_fit.automaticThreshold());
        resolved.distance = resolved.distance.value_or(automaticLineDistance(result.frame.size));
        result.lines = selectLines(m_fit.fits(m_edges.runtime()), result.resolved);
    } else {
        result.lines = m_peaks.lines(m_edges.runtime(), votes());
        resolved.votes = m_peaks.threshold();
    }
    limitLines(result);
}

Histogram LineFinder::voteCounts()
{
    Runtime& runtime = m_edges.runtime();
    start();
    runtime.finish();
    std::vector<Line> lines;
    if (Params params = m_edges.params(); params.lines.refine) {
        params.lines.votes = 0;
        params.lines.distance = params.lines.distance.value_or(automaticLineDistance(m_edges.layout().size()));
        lines = selectLines(m_fit.fits(runtime), params);
    } else {
        m_lowerPeaks.run(runtime, m_edges.layout(), m_edges.edges(), votes(), m_peaks.threshold() / 2);
        runtime.finish();
        lines = m_lowerPeaks.lines(runtime, votes());
    }
    std::vector<double> counts(lines.size());
    std::ranges::transform(lines, counts.begin(), &Line::votes);
    return histogramOf(counts, counts.empty() ? 1 : counts.front() + 1, 128);
}

} // namespace houghscope
