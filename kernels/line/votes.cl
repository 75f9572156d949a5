// The line accumulator: a row of `bins` ints for each angle. trig[angle] is the cosine and sine over the rho step,
// then the plain cosine and sine.
//
// With `gated`, a point votes only for angles near its own normal, so texture adds little and lines stand clear.
#include "kernels/common/features.h"
#include "kernels/common/wide.h"
#include "kernels/line/shared.h"

#define GATE(features) ((features) < 0 ? MAX_TURN * NormalScale : LINE_VOTE_TURN * NormalScale)

#if CPU_VARIANT

// Points that are unpacked at a time and then vote for each of the work-item's angles.
#define BATCH 512

typedef struct {
    float x[BATCH];
    float y[BATCH];
    float normalX[BATCH];
    float normalY[BATCH];
    float gate[BATCH];
} Batch;

// Takes the next points that could vote for an angle whose sine of distance from `middle` is within `tolerance`.
INLINE int takeGated(__global const uint* points, __global const char4* features, int* next, int count, float2 middle,
                     float tolerance, const ulong* setBits, Batch* batch)
{
    __global const int* packed = (__global const int*)features;
    // One point in seven is taken, at random, so they are sifted without a branch.
    int chosen[BATCH + WIDTH];
    int taken = 0;
    for (; *next < count && taken <= BATCH - WIDTH; *next += WIDTH) {
        const Ints normals = LOAD(packed + *next);
        const Floats turn = toFloats(normals << 16 >> 24) * middle.x - toFloats(normals << 24 >> 24) * middle.y;
        const uint near =
            conditionBits((magnitudes(turn) <= GATE(normals) + tolerance) & (WIDE_NUMBERS < count - *next));
#pragma unroll
        for (int i = 0; i < WIDTH; i += 8) {
            vstore8(*next + i + convert_int8(as_uchar8(setBits[near >> i & 255])), 0, chosen + taken);
            taken += popcount(near >> i & 255);
        }
    }
    STORE(chosen + taken, (Ints)(0));
    for (int i = 0; i < taken; i += WIDTH) {
        const Ints numbers = LOAD(chosen + i);
        const Ints at = intsAt((__global const int*)points, numbers);
        const Ints normals = intsAt(packed, numbers);
        STORE(batch->x + i, toFloats(at & 0xffff));
        STORE(batch->y + i, toFloats(at >> 16));
        STORE(batch->normalX + i, toFloats(normals << 24 >> 24));
        STORE(batch->normalY + i, toFloats(normals << 16 >> 24));
        STORE(batch->gate + i, GATE(normals));
    }
    return taken;
}

INLINE int takeAll(__global const uint* points, int* next, int count, Batch* batch)
{
    const int taken = min(BATCH, count - *next);
    for (int i = 0; i < taken; i += 16) {
        const int16 packed = as_int16(vload16(0, points + *next + i));
        vstore16(convert_float16(packed & 0xffff), 0, batch->x + i);
        vstore16(convert_float16(packed >> 16), 0, batch->y + i);
    }
    *next += taken;
    return taken;
}

// A work-item owns the rows of `anglesEach` angles. `tolerance` covers half of those angles.
KERNEL vote(__global const uint* points, int firstPoint, __global const int* counts, int level, int gated,
            __global const char4* features, __global const float4* trig, struct LineGrid grid, int anglesEach,
            float tolerance, __global int* votes)
{
    const int first = TEAM * anglesEach;
    const int end = min(first + anglesEach, grid.angles);
    const int origin = (grid.bins - 1) / 2;
    for (size_t i = (size_t)first * grid.bins; i < (size_t)end * grid.bins; ++i)
        votes[i] = 0;

    // For each byte, the numbers of its set bits.
    ulong setBits[256] = {0};
    for (int byte = 1; byte < 256; ++byte)
        setBits[byte] = setBits[byte & (byte - 1)] << 8 | lowestBit(byte);
    Batch batch;
    int cells[BATCH];
    // What the gate stops is counted after the last row, which is quicker than a branch.
    const Ints spare = grid.angles * grid.bins + first * SpareLineCells + WIDE_NUMBERS;
    const int count = counts[level];
    for (int next = 0; next < count;) {
        const int taken = gated ? takeGated(points + firstPoint, features + firstPoint, &next, count,
                                            trig[(first + end) / 2].zw, tolerance, setBits, &batch)
                                : takeAll(points + firstPoint, &next, count, &batch);
        for (int angle = first; angle < end; ++angle) {
            const float4 factors = trig[angle];
            for (int i = 0; i < taken; i += WIDTH) {
                Ints cell = nearestInts(LOAD(batch.x + i) * factors.x + LOAD(batch.y + i) * factors.y) +
                            (angle * grid.bins + origin);
                if (gated) {
                    const Floats turn = LOAD(batch.normalY + i) * factors.z - LOAD(batch.normalX + i) * factors.w;
                    cell = magnitudes(turn) <= LOAD(batch.gate + i) ? cell : spare;
                }
                STORE(cells + i, cell);
            }
#pragma unroll 8
            for (int i = 0; i < taken; ++i)
                ++votes[cells[i]];
        }
    }
}

#else

// A team counts `binsEach` bins of one angle in local memory; a row too long for that is shared among several teams.
KERNEL vote(__global const uint* points, int firstPoint, __global const int* counts, int level, int gated,
            __global const char4* features, __global const float4* trig, struct LineGrid grid, int binsEach,
            __local int* row, __global int* votes)
{
    const int angle = TEAM % grid.angles;
    const int first = TEAM / grid.angles * binsEach;
    const int size = min(binsEach, grid.bins - first);
    FOR_LANES (i, size)
        row[i] = 0;
    TEAM_SYNC();

    const float4 factors = trig[angle];
    const int origin = (grid.bins - 1) / 2 - first;
    const int count = counts[level];
    // Four points a load, to keep more of them in flight.
    FOR_LANES (quad, (count + 3) / 4) {
        const uint4 packed = ((__global const uint4*)(points + firstPoint))[quad];
        int4 counted = (int4)(0, 1, 2, 3) < count - 4 * quad;
        if (gated) {
            const int4 normals = ((__global const int4*)(features + firstPoint))[quad];
            counted &= fabs(convert_float4(normals << 16 >> 24) * factors.z -
                            convert_float4(normals << 24 >> 24) * factors.w) <= GATE(normals);
        }
        const float4 rho = convert_float4(packed & 0xffff) * factors.x + convert_float4(packed >> 16) * factors.y;
        const int4 bin = as_int4(rho + ROUNDING_BIAS) - ROUNDING_BITS + origin;
        counted &= as_uint4(bin) < (uint)size;
        if (counted.x)
            atomic_inc(&row[bin.x]);
        if (counted.y)
            atomic_inc(&row[bin.y]);
        if (counted.z)
            atomic_inc(&row[bin.z]);
        if (counted.w)
            atomic_inc(&row[bin.w]);
    }
    TEAM_SYNC();
    FOR_LANES (i, size)
        votes[(size_t)angle * grid.bins + first + i] = row[i];
}

#endif
