#include "core/shapes/ranking.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace houghscope {
namespace {

struct Entry {
    std::uint32_t digits;
    int index;
};

/// The leading 24 bits of a float, changed so that they fall as its value rises.
std::uint32_t digitsOf(double key)
{
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(key) + 0.0F);
    return (bits >> 31U != 0 ? bits : bits ^ 0x7fffffffU) >> 8U;
}

} // namespace

std::vector<int> descendingOrder(std::span<const double> keys, const std::function<bool(int, int)>& comesFirst)
{
    std::vector<Entry> order(keys.size());
    for (int i = 0; i < std::ssize(keys); ++i)
        order[i] = {digitsOf(keys[i]), i};
    std::vector<Entry> spare(order.size());
    for (unsigned shift = 0; shift < 24; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const Entry& entry : order)
            ++starts[entry.digits >> shift & 255U];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Entry& entry : order)
            spare[starts[entry.digits >> shift & 255U]++] = entry;
        order.swap(spare);
    }
    for (auto tie = order.begin();
         (tie = std::ranges::adjacent_find(tie, order.end(), {}, &Entry::digits)) != order.end();) {
        const auto end = std::find_if(tie, order.end(), [&](const Entry& one) { return one.digits != tie->digits; });
        std::ranges::sort(
            std::exchange(tie, end), end,
            [&](int a, int b) { return keys[a] != keys[b] ? keys[a] > keys[b] : comesFirst(a, b); }, &Entry::index);
    }
    std::vector<int> indices(order.size());
    std::ranges::transform(order, indices.begin(), &Entry::index);
    return indices;
}

void rankSurestFirst(std::vector<Contender>& contenders)
{
    if (std::ranges::is_sorted(contenders, std::greater{}, &Contender::significance))
        return;
    std::vector<double> keys(contenders.size());
    std::ranges::transform(contenders, keys.begin(), &Contender::significance);
    std::vector<Contender> ranked;
    ranked.reserve(keys.size());
    for (const int index : descendingOrder(keys))
        ranked.push_back(contenders[index]);
    contenders = std::move(ranked);
}

} // namespace houghscope
