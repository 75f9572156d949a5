// What lets one kernel serve both variants. A team is a work-group: TEAM_SIZE lanes that share local memory on a GPU,
// and a single work-item on a CPU, where barriers and local atomics vanish. Sums are taken in integers or in a fixed
// order, so the number of lanes never changes a result.
#pragma once

#include "kernels/common/shared.h"

// Results must not depend on whether a device fuses multiply and add.
#pragma OPENCL FP_CONTRACT OFF

#define KERNEL __kernel __attribute__((reqd_work_group_size(TEAM_SIZE, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define TEAM_COUNT ((int)get_num_groups(0))

#if CPU_VARIANT
// CPU drivers give each core a run of work-groups, and the first tiles are far the largest, so teams are dealt out like
// cards. Every other hand is reversed, because a run may take in the start of the next.
INLINE int dealtTeam(void)
{
    int place = get_group_id(0);
    for (int core = 0;; ++core) {
        const int hand = (TEAM_COUNT - core + CORES - 1) / CORES;
        if (place < hand)
            return (core % 2 ? hand - 1 - place : place) * CORES + core;
        place -= hand;
    }
}
// For what is seldom run, or used in several places. A CPU driver's first start takes as long as its code is.
// Never pass it local memory: PoCL crashes once the address has been folded into the function.
#define CALLED static __attribute__((noinline))
#define TEAM dealtTeam()
#define LANE 0
#define TEAM_SYNC()
#define TEAM_ADD(pointer, value) (*(pointer) += (value))
#define TEAM_OR(pointer, value) (*(pointer) |= (value))
#define TEAM_MAX(pointer, value) (*(pointer) = max(*(pointer), (value)))
#define TILE_WIDTH (1 << 30)
#define TILE_HEIGHT CpuTileHeight
#else
#define CALLED INLINE
// The offset is that of Runtime::launchInParts().
#define TEAM ((int)get_group_id(0) + (int)((uint)get_global_offset(0) / TEAM_SIZE))
#define LANE ((int)get_local_id(0))
#define TEAM_SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define TEAM_ADD(pointer, value) atomic_add(pointer, value)
#define TEAM_OR(pointer, value) atomic_or(pointer, value)
#define TEAM_MAX(pointer, value) atomic_max(pointer, value)
#define TILE_WIDTH GpuTileWidth
#define TILE_HEIGHT GpuTileHeight
#endif

#define FOR_LANES(i, count) for (int i = LANE; i < (count); i += TEAM_SIZE)

// FOR_TEAMS gives each item of a list to a team, and FOR_LIST to a lane. A CPU takes a run of neighbours for its
// caches, a GPU every so-many-th for its coalescing.
#if CPU_VARIANT
#define FOR_TEAMS(i, count)                                                                                            \
    for (int i = (long)(count) * TEAM / TEAM_COUNT, listEnd = (long)(count) * (TEAM + 1) / TEAM_COUNT; i < listEnd; ++i)
#define FOR_LIST FOR_TEAMS
#else
#define FOR_TEAMS(i, count) for (int i = TEAM, listEnd = (count); i < listEnd; i += TEAM_COUNT)
#define FOR_LIST(i, count) for (int i = get_global_id(0), listEnd = (count); i < listEnd; i += get_global_size(0))
#endif

#define TEAM_COLUMNS (TEAM_SIZE < GpuTileWidth ? TEAM_SIZE : GpuTileWidth)
#define FOR_TILE(tile, x, y)                                                                                           \
    for (int y = (tile).top + LANE / TEAM_COLUMNS; y < (tile).bottom; y += TEAM_SIZE / TEAM_COLUMNS)                   \
        for (int x = (tile).left + LANE % TEAM_COLUMNS; x < (tile).right; x += TEAM_COLUMNS)

#define LANE_NUMBERS ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))

typedef struct Level Level;

// Right and bottom are exclusive.
typedef struct {
    int left;
    int top;
    int right;
    int bottom;
} Tile;

INLINE Tile sizedTile(int index, int width, int height, int tileWidth, int tileHeight)
{
    const int across = (width + tileWidth - 1) / tileWidth;
    const int left = index % across * tileWidth;
    const int top = index / across * tileHeight;
    return (Tile){left, top, min(left + tileWidth, width), min(top + tileHeight, height)};
}

INLINE Tile teamTile(int width, int height)
{
    return sizedTile(TEAM, width, height, TILE_WIDTH, TILE_HEIGHT);
}

// One launch covers the tiles of every level.
INLINE int teamLevel(__constant Level* levels)
{
    int index = 0;
    while (TEAM >= levels[index].endTile)
        ++index;
    return index;
}

INLINE Tile levelTile(Level level)
{
    return sizedTile(TEAM - level.firstTile, level.width, level.height, TILE_WIDTH, TILE_HEIGHT);
}

INLINE int pixelIndex(Level level, int x, int y)
{
    return level.offset + y * level.stride + x;
}

INLINE bool isInside(Level level, int x, int y)
{
    return (uint)x < (uint)level.width && (uint)y < (uint)level.height;
}

// Mirrors at the borders without repeating the border pixel.
INLINE int mirrored(int i, int size)
{
    if (size == 1)
        return 0;
    while ((uint)i >= (uint)size)
        i = i < 0 ? -i : 2 * size - 2 - i;
    return i;
}

// Ties go to even. Adding 1.5 * 2^23 leaves the integer in the mantissa, which is far quicker than rint() on CPUs.
// Holds up to a magnitude of 2^22.
#define ROUNDING_BIAS 12582912.0f
#define ROUNDING_BITS 0x4B400000
INLINE int nearest(float value)
{
    return as_int(value + ROUNDING_BIAS) - ROUNDING_BITS;
}

INLINE int16 nearest16(float16 value)
{
    return as_int16(value + ROUNDING_BIAS) - ROUNDING_BITS;
}

// Unlike dot(), this rounds alike on every device.
INLINE float dot2(float2 a, float2 b)
{
    return a.x * b.x + a.y * b.y;
}

INLINE float lengthOf2(float2 v)
{
    return sqrt(dot2(v, v));
}

INLINE float2 perpendicular(float2 v)
{
    return (float2)(-v.y, v.x);
}

// A vector at any address. CPU drivers take vloadn() and vstoren() of small elements apart.
#define LOOSE(Type)                                                                                                    \
    typedef struct __attribute__((packed)) {                                                                           \
        Type value;                                                                                                    \
    } Loose##Type
LOOSE(uchar16);
LOOSE(short16);
LOOSE(ushort16);
#define VECTOR_AT(space, Type, pointer) (((space Loose##Type*)(pointer))->value)
#define BYTES_AT(pointer) VECTOR_AT(__global, uchar16, pointer)

INLINE bool anyByte(uchar16 bytes)
{
    const ulong2 halves = as_ulong2(bytes);
    return (halves.x | halves.y) != 0;
}

// Bit i is the lowest bit of byte i.
INLINE uint byteBits(uchar16 bytes)
{
    const ulong2 gathered = (as_ulong2(bytes) & 0x0101010101010101UL) * 0x0102040810204080UL >> 56;
    return (uint)(gathered.x | gathered.y << 8);
}

// `held` is what the last frame used, or 0.
INLINE float steadied(float wanted, float held)
{
    return fabs(wanted - held) <= held * (SteadyPercent / 100.0f) ? held : wanted;
}

INLINE int lowestBit(uint bits)
{
    return 31 - (int)clz(bits & -bits);
}

// Appends to a list whose count is in list[0]. The count goes on past the capacity, so that the host can tell.
#define APPEND(Type, list, capacity, item)                                                                             \
    do {                                                                                                               \
        const int slot = atomic_inc(list);                                                                             \
        if (slot < (capacity))                                                                                         \
            ((__global Type*)((list) + ListHeader))[slot] = (item);                                                    \
    } while (0)

// The number of items to read from a list. If it overflowed, so does the list made from it, and the host reports that
// instead of a result that depends on which items arrived first.
INLINE int listSize(__global const int* list, int capacity, __global int* next)
{
    if (list[0] > capacity && get_global_id(0) == 0)
        atomic_max(next, 1 << 30);
    return list[0] > capacity ? 0 : list[0];
}

#define LIST_ITEMS(Type, list) ((__global const Type*)((list) + ListHeader))
