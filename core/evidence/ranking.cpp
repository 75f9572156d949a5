#include "core/evidence/ranking.h"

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

/// The bits of a float, changed so that they fall as its value rises.
std::uint32_t digitsOf(double key)
{
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(key) + 0.0F);
    return bits >> 31U != 0 ? bits : bits ^ 0x7fffffffU;
}

/// Sorts by the leading bits of the range that the digits span, and drops the other bits.
void sortByLeadingBits(std::vector<Entry>& order)
{
    const auto [minimum, maximum] = std::ranges::minmax(order, {}, &Entry::digits);
    const int width = std::clamp(static_cast<int>(std::bit_width(order.size())) - 1, 4, 16);
    const int dropped = std::max(static_cast<int>(std::bit_width(maximum.digits - minimum.digits)) - 2 * width, 0);
    const std::uint32_t radix = 1U << width;
    std::vector<std::uint32_t> lowStarts(radix);
    std::vector<std::uint32_t> highStarts(radix);
    for (Entry& entry : order) {
        entry.digits = (entry.digits - minimum.digits) >> dropped;
        ++lowStarts[entry.digits & (radix - 1)];
        ++highStarts[entry.digits >> width];
    }
    std::exclusive_scan(lowStarts.begin(), lowStarts.end(), lowStarts.begin(), 0U);
    std::exclusive_scan(highStarts.begin(), highStarts.end(), highStarts.begin(), 0U);
    std::vector<Entry> spare(order.size());
    for (const Entry& entry : order)
        spare[lowStarts[entry.digits & (radix - 1)]++] = entry;
    for (const Entry& entry : spare)
        order[highStarts[entry.digits >> width]++] = entry;
}

} // namespace

std::vector<int> descendingOrder(std::span<const double> keys, const std::function<bool(int, int)>& comesFirst)
{
    if (keys.empty())
        return {};
    std::vector<Entry> order(keys.size());
    for (int i = 0; i < std::ssize(keys); ++i)
        order[i] = {digitsOf(keys[i]), i};
    sortByLeadingBits(order);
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
