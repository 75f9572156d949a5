#include "core/evidence/ranking.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

namespace houghscope {

std::vector<int> descendingOrder(std::span<const double> keys, const std::function<bool(int, int)>& comesFirst)
{
    constexpr unsigned width = 11;
    // The leading bits of a float, changed so that they fall as its value rises.
    const auto digitsOf = [&](int index) {
        const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(keys[index]) + 0.0F);
        return (bits >> 31U != 0 ? bits : bits ^ 0x7fffffffU) >> (32 - 2 * width);
    };
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    for (const unsigned shift : {0U, width}) {
        std::array<int, std::size_t{1} << width> starts{};
        for (const int index : order)
            ++starts[(digitsOf(index) >> shift) % starts.size()];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
        for (const int index : std::vector(order))
            order[starts[(digitsOf(index) >> shift) % starts.size()]++] = index;
    }
    for (auto tie = order.begin(); (tie = std::ranges::adjacent_find(tie, order.end(), {}, digitsOf)) != order.end();) {
        const auto end = std::find_if(tie, order.end(), [&](int index) { return digitsOf(index) != digitsOf(*tie); });
        std::sort(std::exchange(tie, end), end,
                  [&](int a, int b) { return keys[a] != keys[b] ? keys[a] > keys[b] : comesFirst(a, b); });
    }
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
