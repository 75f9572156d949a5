// The list of fitted outlines. Many seeds end on the same one, so each fit is also filed in the cell of its centre,
// where its duplicates are found.
#pragma once

#include "kernels/common/team.h"
#include "kernels/evidence/shared.h"

typedef struct Conic Conic;
typedef struct ConicFit ConicFit;
typedef struct ConicModel ConicModel;
typedef struct ConicSeed ConicSeed;

// With edges along less than this share of it, an outline is given up.
#define MIN_SHARE 0.15f
// An outline of this radius, in the pixels of its level, shows well on the next coarser one too.
#define MIN_LEVEL_RADIUS 21.0f
// Of two duplicates, the one with edges along more of its outline is kept. Each pixel of scatter, and each level above
// full size, counts against it as this share.
#define MERIT_LOSS 0.25f
// The limits of a search hold in full from two to this power of edges on.
#define STRICT_OCTAVES 17.0f

INLINE Conic scaledConic(Conic conic, float factor)
{
    return (Conic){(conic.x + 0.5f) * factor - 0.5f, (conic.y + 0.5f) * factor - 0.5f, conic.radius * factor,
                   conic.ovalX * factor, conic.ovalY * factor};
}

// Linear between powers of two, and so the same on every device.
INLINE float roughLog2(float value)
{
    return (as_int(value) - as_int(1.0f)) * (1.0f / (1 << 23));
}

// What the limits of a search are multiplied by. Fewer edges, on a level and in the whole picture, give fewer false
// outlines and less work, so the search can afford to try more.
INLINE float leniencyOf(__global const int* edgeCounts, int level)
{
    const float octaves = 0.5f * roughLog2((edgeCounts[0] + 1.0f) * (edgeCounts[level] + 1.0f));
    return clamp(octaves * (1.0f / STRICT_OCTAVES), MIN_LENIENCY, 1.0f);
}

// The same for centres and radii. A poor seed may grow into a good fit, so these limits fall faster.
INLINE float seedLeniencyOf(__global const int* edgeCounts, int level)
{
    const float leniency = leniencyOf(edgeCounts, level);
    return leniency * leniency;
}

// About its own centre.
INLINE Conic resizedConic(Conic conic, float factor)
{
    return (Conic){conic.x, conic.y, conic.radius * factor, conic.ovalX * factor, conic.ovalY * factor};
}

INLINE float ovalOf(Conic conic)
{
    return lengthOf2((float2)(conic.ovalX, conic.ovalY));
}

// How far one outline lies from the other, at most.
INLINE float distanceBetween(Conic one, Conic other)
{
    return fabs(other.radius - one.radius) + lengthOf2((float2)(other.x - one.x, other.y - one.y)) +
           lengthOf2((float2)(other.ovalX - one.ovalX, other.ovalY - one.ovalY));
}

INLINE float duplicateTolerance(Conic conic)
{
    return EDGE_ERROR + SIZE_ERROR * (conic.radius - ovalOf(conic));
}

// The nearest, for a point outside the picture.
INLINE int2 fitCellAt(Level full, float x, float y)
{
    const float2 inside = clamp((float2)(x, y), (float2)(0), (float2)(full.width, full.height));
    return convert_int2(inside * (1.0f / FitCell));
}

INLINE int fitCellNumber(Level full, int2 cell)
{
    return cell.y * (full.width / FitCell + 1) + cell.x;
}

INLINE void listFit(ConicFit fit, Level full, __global int* cells, int capacity, __global int* fits)
{
    const int slot = atomic_inc(fits);
    if (slot >= capacity)
        return;
    fit.next = atomic_xchg(cells + fitCellNumber(full, fitCellAt(full, fit.conic.x, fit.conic.y)), slot + 1);
    ((__global ConicFit*)(fits + ListHeader))[slot] = fit;
}

INLINE float meritOf(__global const ConicFit* fit)
{
    return fit->covered - MERIT_LOSS * (fit->scatter + fit->level);
}

// Ties go by what was measured, so the list's order decides only between equal fits.
INLINE bool isBetterFit(__global const ConicFit* one, __global const ConicFit* other)
{
    if (meritOf(one) != meritOf(other))
        return meritOf(one) > meritOf(other);
    __global const int* first = (__global const int*)one;
    __global const int* second = (__global const int*)other;
    while (first < &one->level && *first == *second) {
        ++first;
        ++second;
    }
    return *first != *second ? *first > *second : one < other;
}

// The two sides of a stroke and its middle are three outlines, however close.
INLINE bool followSameEdges(__global const ConicFit* one, __global const ConicFit* other)
{
    return one->strokeWidth > 0 ? other->strokeWidth > 0
                                : other->strokeWidth == 0 && one->polarity * other->polarity >= 0;
}

INLINE bool hasBetterDuplicate(__global const ConicFit* fits, int index, Level full, __global const int* cells)
{
    __global const ConicFit* own = fits + index;
    const Conic conic = own->conic;
    const float tolerance = min(duplicateTolerance(conic), 0.5f * FitCell);
    const int2 first = fitCellAt(full, conic.x - tolerance, conic.y - tolerance);
    const int2 last = fitCellAt(full, conic.x + tolerance, conic.y + tolerance);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            for (int i = cells[fitCellNumber(full, (int2)(x, y))] - 1; i >= 0; i = fits[i].next - 1) {
                if (distanceBetween(conic, fits[i].conic) <= tolerance && followSameEdges(fits + i, own) &&
                    isBetterFit(fits + i, own))
                    return true;
            }
        }
    }
    return false;
}
