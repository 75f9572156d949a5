#include "core/evidence/ranking.h"

#include <algorithm>

#include <numeric>

namespace houghscope {

std::vector<int> descendingOrder(std::span<const double> keys, const std::function<bool(int, int)>& comesFirst)
{
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](int a, int b) { return keys[a] != keys[b] ? keys[a] > keys[b] : comesFirst(a, b); });
    return order;
}

void rankSurestFirst(std::vector<Proposal>& proposals)
{
    if (std::ranges::is_sorted(proposals, std::greater{}, &Proposal::significance))
        return;
    std::vector<double> keys(proposals.size());
    std::ranges::transform(proposals, keys.begin(), &Proposal::significance);
    std::vector<Proposal> ranked;
    ranked.reserve(keys.size());
    for (const int index : descendingOrder(keys))
        ranked.push_back(proposals[index]);
    proposals = std::move(ranked);
}

} // namespace houghscope
