// Arithmetic on WIDTH values at once: sixteen on a CPU, and one on a GPU, whose lanes do the rest. A comparison gives
// -1 in a vector but 1 in a scalar, so its result may only be combined with & | ! and chosen by with ?:.
#pragma once

#include "kernels/common/team.h"

#define EIGHT_NUMBERS ((int8)(0, 1, 2, 3, 4, 5, 6, 7))

#if CPU_VARIANT
// For a program that works in runs of eight.
#ifdef SHORT_RUNS
#define WIDTH 8
#define WIDE(name) name##8
#define WIDE_NUMBERS EIGHT_NUMBERS
#define FOLDED(values) (values)
#else
#define WIDTH 16
#define WIDE(name) name##16
#define WIDE_NUMBERS LANE_NUMBERS
#define FOLDED(values) ((values).lo | (values).hi)
#endif
typedef WIDE(float) Floats;
typedef WIDE(int) Ints;
typedef WIDE(uint) Uints;
#define LOAD(pointer) WIDE(vload)(0, pointer)
#define STORE(pointer, values) WIDE(vstore)(values, 0, pointer)

INLINE int orOf(Ints values)
{
    const int4 four = FOLDED(values).lo | FOLDED(values).hi;
    const int2 two = four.lo | four.hi;
    return two.x | two.y;
}
#else
#define WIDTH 1
typedef float Floats;
typedef int Ints;
typedef uint Uints;
#define WIDE(function) function
#define WIDE_NUMBERS 0
#define LOAD(pointer) (*(pointer))
#define STORE(pointer, value) (*(pointer) = (value))

INLINE int orOf(int value)
{
    return value;
}
#endif

// One load for each value, which a CPU does sooner than its own instruction for gathering.
#define DEFINE_GATHER(name, Type)                                                                                      \
    INLINE Ints name(__global const Type* array, Ints indices)                                                         \
    {                                                                                                                  \
        int from[WIDTH], values[WIDTH];                                                                                \
        STORE(from, indices);                                                                                          \
        _Pragma("unroll") for (int i = 0; i < WIDTH; ++i) values[i] = array[from[i]];                                  \
        return LOAD(values);                                                                                           \
    }
DEFINE_GATHER(intsAt, int)
DEFINE_GATHER(bytesAt, uchar)

#define FOR_WIDE_LANES(i, count) for (int i = LANE * WIDTH; i < (count); i += TEAM_SIZE * WIDTH)
#define FOR_WIDE_TILE(tile, x, y)                                                                                      \
    for (int y = (tile).top + LANE / TEAM_COLUMNS; y < (tile).bottom; y += TEAM_SIZE / TEAM_COLUMNS)                   \
        for (int x = (tile).left + LANE % TEAM_COLUMNS * WIDTH; x < (tile).right; x += TEAM_COLUMNS * WIDTH)

// Some drivers take min() and max() of a vector apart.
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

INLINE Floats toFloats(Ints values)
{
    return WIDE(convert_float)(values);
}

INLINE Ints nearestInts(Floats values)
{
    return WIDE(as_int)(values + ROUNDING_BIAS) - ROUNDING_BITS;
}

INLINE Floats magnitudes(Floats values)
{
    return WIDE(as_float)(WIDE(as_int)(values) & INT_MAX);
}

INLINE Ints bitCounts(Ints values)
{
#if CPU_VARIANT
    // Few CPUs count the bits of a vector in one instruction.
    Uints counts = WIDE(as_uint)(values);
    counts -= counts >> 1 & 0x55555555;
    counts = (counts & 0x33333333) + (counts >> 2 & 0x33333333);
    return WIDE(as_int)((counts + (counts >> 4) & 0x0f0f0f0f) * 0x01010101 >> 24);
#else
    return popcount(values);
#endif
}

// Bit i says whether condition i holds.
INLINE uint conditionBits(Ints conditions)
{
    return orOf(conditions ? (Ints)(1) << WIDE_NUMBERS : 0);
}

// The same for eight conditions, in either variant.
INLINE uint eightBits(int8 conditions)
{
    const int8 bits = conditions & (int8)(1) << EIGHT_NUMBERS;
    const int4 four = bits.lo | bits.hi;
    return four.x | four.y | four.z | four.w;
}

// In a fixed order, so that it rounds alike on every device.
INLINE float sumOf(float8 values)
{
    const float4 four = values.lo + values.hi;
    const float2 two = four.lo + four.hi;
    return two.x + two.y;
}
