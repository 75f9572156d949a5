#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace houghscope {

/// One for each section of an outline; 0 or 1.
using SectionFlags = std::array<std::uint8_t, 64>;

/// Bit i is flag i.
constexpr std::uint64_t bitsOf(const SectionFlags& flags)
{
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    // The product gathers the lowest bits of eight bytes in its top one.
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(flags))
        bits = bits >> 8U | (eight * 0x0102040810204080U & 0xff00000000000000U);
    return bits;
}

} // namespace houghscope
