#include "core/shapes/line/finder.h"

#include "core/edges/histogram.h"
#include "core/error.h"
#include "core/evidence/coarse_level.h"
#include "core/evidence/limits.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/shapes/line/vote_space.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace houghscope {
namespace {

/// A line has a peak for each side, and more where it is long or bent.
int peaksToFit(const Params& params)
{
    constexpr int peaksPerLine = 5;
    constexpr int maxPeaks = 8000;
    const int maxCount = params.of<Line>().maxCount;
    const int lines =
        std::max(maxCount * std::max(1, static_cast<int>(params.angles.size())), KindParams<Line>().maxCount);
    return maxCount == 0 ? maxPeaks : std::min(peaksPerLine * lines, maxPeaks);
}

/// Refuses to list more raw lines than the limit, and warns where only the strongest are wanted anyway.
void checkRawCount(const LinePeakStage& peaks, Result& result)
{
    if (peaks.count() <= LinePeakStage::maxLines)
        return;
    const std::string flood = std::to_string(peaks.count()) + " raw lines have more than " +
                              std::to_string(peaks.threshold()) + " votes, over the limit of a million; ";
    if (result.params.of<Line>().maxCount == 0)
        throw LimitError(flood + "raise line-votes, rho-step or theta-step, or set max-lines");
    result.warnings.push_back(flood + "the weakest were not considered");
}

} // namespace

const LineVotes& LineFinder::votes()
{
    const Params& params = m_edges.params();
    const Features* gate = params.of<Line>().refine ? &m_edges.features() : nullptr;
    return m_votes.run(m_edges.runtime(), m_edges.layout(), gate ? m_edges.edges() : m_edges.plainEdges(), gate,
                       params.of<Line>().space);
}

int LineFinder::levelCount(Size size, const Params& params) const
{
    return params.of<Line>().refine ? coarseLevel(size, params) + 1 : 1;
}

void LineFinder::start()
{
    const Params& params = m_edges.params();
    Runtime& runtime = m_edges.runtime();
    const Layout& layout = m_edges.layout();
    if (!params.of<Line>().refine) {
        m_peaks.run(runtime, layout, m_edges.plainEdges(), votes(), params.of<Line>().votes,
                    m_edges.holdsAuto() ? m_peaks.threshold() : 0);
        return;
    }
    const Edges& edges = m_edges.edges();
    const Features& features = m_edges.features();
    const int peaks = peaksToFit(params);
    m_fitRevision = m_fit.run(runtime, layout, edges, features, votes(), params.angles, peaks);
    if (const int level = coarseLevel(layout.size(), params); level > 0)
        m_coarseFit.run(runtime, layout, edges, features,
                        m_coarseVotes.run(runtime, layout, edges, &features, params.of<Line>().space, level),
                        params.angles, peaks);
}

double LineFinder::distance()
{
    return m_edges.params().of<Line>().distance.value_or(automaticLineDistance(m_edges.layout().size()));
}

std::function<void()> LineFinder::merger()
{
    const LineMerging merging{m_edges.layout().size(), distance(),
                              m_edges.params().strokeWidth.value_or(straightStrokeWidth),
                              correlationAlongEdges(m_edges.params().gradient)};
    const int level = coarseLevel(merging.frame, m_edges.params());
    const gpu::Level& plane = m_edges.layout().levels.at(level);
    const LineMerging coarseMerging{{plane.width, plane.height},
                                    merging.distance / (1 << level),
                                    std::min(merging.strokeWidth, straightStrokeWidth),
                                    merging.correlation};
    const std::span<const gpu::LineFit> fits = m_fit.fits(m_edges.runtime());
    const auto coarseFits = level > 0 ? m_coarseFit.fits(m_edges.runtime()) : fits;
    const auto merge = [=, this] {
        m_merged = mergeLines(fits, merging);
        if (level > 0) {
            std::vector<Proposal> coarse = mergeLines(coarseFits, coarseMerging);
            for (Proposal& line : coarse)
                std::get<Line>(line.shape).votes <<= level;
            addCoarse(m_merged, coarse, level, merging.frame, votesOf);
        }
    };
    return [=, this] { m_mergeMemo.update(m_fitRevision, merging, merge); };
}

Proposer LineFinder::collectRaw(Result& result)
{
    checkRawCount(m_peaks, result);
    const Size frame = m_edges.layout().size();
    result.resolved.of<Line>().votes = m_peaks.threshold();
    // Every line is taken to be as long as the diagonal, so that significance falls with the votes, in OpenCV's order.
    const double cells = std::hypot(frame.width, frame.height) * std::max(1.0, result.params.of<Line>().space.rhoStep);
    const double chance = m_peaks.edgeCount() / (static_cast<double>(frame.area()) + 1);
    const double perSample = 1 / correlationAlongEdges(m_edges.params().gradient);
    const double cost = searchCost(2, frame);
    return [=, lines = m_peaks.lines(m_edges.runtime(), votes())](std::vector<Proposal>& proposals) {
        for (const Line& line : lines)
            proposals.push_back({{line, minusLogTail({cells * perSample, line.votes * perSample, chance}) - cost}});
    };
}

Proposer LineFinder::collect(Result& result)
{
    KindParams<Line>& resolved = result.resolved.of<Line>();
    if (!resolved.refine)
        return collectRaw(result);
    resolved.distance = distance();
    const int threshold = resolved.votes.value_or(automaticLineVotes(m_edges.layout().size()));
    resolved.votes = threshold;
    return [this, threshold, merge = merger()](std::vector<Proposal>& proposals) {
        merge();
        int nearMisses = 0;
        for (const Proposal& line : m_merged) {
            const bool isShort = votesOf(line) <= threshold;
            if (isShort && ++nearMisses > maxNearMisses)
                break;
            proposals.push_back(line);
            if (isShort)
                proposals.back().rejection = {"line-votes", "votes", 1.0 * votesOf(line), 1.0 * threshold};
        }
    };
}

void LineFinder::verify(std::span<Proposal> candidates)
{
    // The middle of a wider stroke lies too far from its edges for the verifier to see them.
    const Params& params = m_edges.params();
    if (params.of<Line>().refine && params.strokeWidth.value_or(0) <= straightStrokeWidth)
        m_verifier.run(m_edges, candidates);
}

void LineFinder::select(Result& result, std::span<Proposal> candidates)
{
    keepSurestInRanges(result, candidates, "max-lines", result.params.of<Line>().maxCount,
                       member<Line, &Line::thetaDeg>);
}

void LineFinder::addDistributions(Distributions& distributions)
{
    Runtime& runtime = m_edges.runtime();
    start();
    std::vector<double> counts;
    if (m_edges.params().of<Line>().refine) {
        merger()();
        std::ranges::transform(m_merged, std::back_inserter(counts), votesOf);
    } else {
        m_lowerPeaks.run(runtime, m_edges.layout(), m_edges.plainEdges(), votes(), m_peaks.threshold() / 2);
        std::ranges::transform(m_lowerPeaks.lines(runtime, votes()), std::back_inserter(counts), &Line::votes);
    }
    distributions.byKey["line-votes"] = histogramOf(counts, counts.empty() ? 1 : counts.front() + 1, 128);
}

DevicePicture LineFinder::votePicture(const StageView& view)
{
    const LineVotes& all = view.isUndirected ? m_votes.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(),
                                                           nullptr, m_edges.params().of<Line>().space)
                                             : votes();
    const RhoRows rows = rhoRows(view, m_edges.layout().size(), all.space, all.grid.bins);
    const int firstBin = (all.grid.bins - 1) / 2 - rows.zero;
    return {all.votes,
            {all.grid.angles, rows.count, firstBin, all.grid.bins, 1},
            gpu::PaintVotes,
            {},
            0,
            {.typicalShare = 0.25F, .glows = true}};
}

std::optional<Size> LineFinder::voteCells(const StageView& view)
{
    const LineSpaceParams& space = m_edges.params().of<Line>().space;
    const gpu::LineGrid grid = lineGrid(m_edges.runtime(), m_edges.layout().size(), space);
    return Size{grid.angles, rhoRows(view, m_edges.layout().size(), space, grid.bins).count};
}

} // namespace houghscope
