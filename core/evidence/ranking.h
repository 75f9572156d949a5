#pragma once

#include "core/evidence/competition.h"

#include <functional>

namespace houghscope {

/// The indices of the keys, the largest first. Equal ones go by `comesFirst`, or else keep their order. A radix sort,
/// since comparing thousands of candidates would take longer than a GPU needs to find them.
std::vector<int> descendingOrder(std::span<const double> keys,
                                 const std::function<bool(int, int)>& comesFirst = std::less{});

/// Ties keep their order. Proposals are large, so a kind with many does better to make them in this order.
void rankSurestFirst(std::vector<Proposal>& proposals);

} // namespace houghscope
