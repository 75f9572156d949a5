#include "core/tuning/open_thresholds.h"

#include "core/param_table.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace houghscope {
namespace {

/// The number with the fewest digits in the middle fifth of the range.
double roundMiddle(double a, double b)
{
    const double middle = std::midpoint(a, b);
    for (const double scale : {1.0, 10.0, 100.0}) {
        if (const double value = std::round(middle * scale) / scale; std::abs(value - middle) <= std::abs(b - a) / 10)
            return value;
    }
    return std::round(middle * 1000) / 1000;
}

/// Raises a limit on the count that is too low, with room for the unwanted ones that the thresholds have yet to drop.
void makeRoom(Params& params, const Kind& kind, int wanted)
{
    const ParamSpec& limit = paramSpec("max-" + std::string(kind.plural));
    if (const double maximum = parseNumber(limit.get(params)); maximum > 0 && maximum < wanted)
        limit.set(params, formatNumber(std::min(2.0 * wanted, limit.range.max)));
}

} // namespace

OpenThresholds::OpenThresholds(const std::vector<LabelledFrame>& frames)
{
    for (const LabelledFrame& labelled : frames) {
        m_diagonal = std::max(m_diagonal, std::hypot(labelled.frame.size.width, labelled.frame.size.height));
        std::array<int, kindCount> counts{};
        for (const Example& example : labelled.wanted) {
            const std::size_t kind = example.kind->index();
            m_wanted.at(kind).push_back(example.drawn);
            m_maxInFrame.at(kind) = std::max(m_maxInFrame.at(kind), ++counts.at(kind));
        }
    }
}

Params OpenThresholds::opened(Params params) const
{
    for (const Kind* kind : kinds()) {
        if (const std::vector<Shape>& wanted = m_wanted.at(kind->index()); !wanted.empty())
            kind->tuning().openThresholds(params, wanted);
        makeRoom(params, *kind, m_maxInFrame.at(kind->index()));
    }
    return params;
}

Params OpenThresholds::fitted(Params open, Scorecard& card) const
{
    std::vector<Scorecard::Cut> cuts;
    for (const Kind* kind : kinds()) {
        if (m_wanted.at(kind->index()).empty())
            continue;
        for (const Threshold& threshold : kind->tuning().thresholds(open, m_diagonal))
            cuts.push_back({threshold, kind->index()});
    }
    card.fit(cuts);
    for (const Scorecard::Cut& cut : cuts)
        cut.set(open, roundMiddle(cut.low, cut.high));
    return open;
}

} // namespace houghscope
