// Where edges cross the normals of a conic: a CPU looks at sixteen places at once, a GPU at one for each lane.
#pragma once

#include "kernels/common/probes.h"
#include "kernels/evidence/fit_list.h"

typedef struct {
    Floats x;
    Floats y;
} Vectors;

// The cosine and the sine of up to half a turn. The drivers' own differ in their last digits.
#define UNIT_VECTOR(Type, angle, x, y)                                                                                 \
    do {                                                                                                               \
        const Type quarter = 0.25f * (angle);                                                                          \
        const Type square = quarter * quarter;                                                                         \
        const Type rise = quarter * (1.0f - square * (1.0f / 6 - square * (1.0f / 120 - square * (1.0f / 5040))));     \
        const Type halfCosine = 1.0f - 2.0f * rise * rise;                                                             \
        const Type halfSine = 2.0f * rise * sqrt(1.0f - rise * rise);                                                  \
        x = 1.0f - 2.0f * halfSine * halfSine;                                                                         \
        y = 2.0f * halfSine * halfCosine;                                                                              \
    } while (0)

// The part of the unit circle within `halfSweep` radians of the unit vector `middle`.
typedef struct {
    float2 middle;
    float halfSweep;
} Sector;

// From +x towards +y.
#define WHOLE_CIRCLE ((Sector){(float2)(-1, 0), M_PI_F})

// Of `count` evenly spaced points of the sweep, those from `first` on.
INLINE Vectors phasesOf(Sector sweep, int count, int first)
{
    Floats cosine, sine;
    UNIT_VECTOR(Floats, (toFloats(first + WIDE_NUMBERS) + 0.5f) * (2.0f * sweep.halfSweep / count) - sweep.halfSweep,
                cosine, sine);
    return (Vectors){cosine * sweep.middle.x - sine * sweep.middle.y, cosine * sweep.middle.y + sine * sweep.middle.x};
}

// The conic's matrix times the vectors; with `sign` -1, its adjugate.
INLINE Vectors stretched(Conic conic, float sign, Vectors v)
{
    return (Vectors){(conic.radius + sign * conic.ovalX) * v.x + sign * conic.ovalY * v.y,
                     (conic.radius - sign * conic.ovalX) * v.y + sign * conic.ovalY * v.x};
}

INLINE Floats normsOf(Vectors v)
{
    return sqrt(GREATER(v.x * v.x + v.y * v.y, 1e-6f));
}

INLINE bool isRound(Conic conic)
{
    return conic.ovalX == 0 && conic.ovalY == 0;
}

// A power of two that gives a place for every pixel or two of outline.
INLINE int placeCount(float length, int minCount, int maxCount)
{
    return clamp(1 << (int)roughLog2(max(length, 16.0f)), minCount, maxCount);
}

// The runs of pixels that cross a conic at some of its places.
typedef struct {
    Probes probes;
    // Half the length of each.
    Floats span;
    // The length of outline for each radian of phase; 0 outside the picture.
    Floats speed;
} ConicProbes;

// Along a row where the outline is steep, else along a column, up to MaxProbeTolerance.
INLINE ConicProbes probeConic(EdgeMap map, Conic conic, Vectors phase, float tolerance)
{
    const Vectors offset = stretched(conic, 1, phase);
    const Vectors across = stretched(conic, -1, phase);
    const Floats speed = isRound(conic) ? (Floats)(conic.radius) : normsOf(across);
    const Floats x = conic.x + offset.x;
    const Floats y = conic.y + offset.y;
    const Ints isVisible = (x > 0.5f) & (y > 0.5f) & (x < map.level.width - 1.5f) & (y < map.level.height - 1.5f);
    const Ints isInRow = magnitudes(across.x) >= magnitudes(across.y);
    const Floats span = tolerance * (2.0f - magnitudes(isInRow ? across.x : across.y) / speed) + 0.5f;
    return (ConicProbes){makeProbes(map, isInRow, nearestInts(isInRow ? y : x), isInRow ? x : y, span), span,
                         isVisible ? speed : 0.0f};
}

typedef struct {
    // The point of the unit circle that the conic takes towards the edge.
    Vectors phase;
    // Outwards, from the tangent there.
    Floats distance;
    // By how much the conic must be scaled to meet the edge.
    Floats scale;
    Floats curvature;
    // The sine of the angle from the conic's normal to the edge's.
    Floats turn;
    // 1 where the outside is brighter, -1 where the inside is, 0 where that is unknown.
    Ints polarity;
} Crossings;

INLINE Crossings crossingsOf(EdgeMap map, Conic conic, EdgePixels edges)
{
    const float area = conic.radius * conic.radius - (conic.ovalX * conic.ovalX + conic.ovalY * conic.ovalY);
    const Vectors ray = stretched(conic, -1, (Vectors){edges.x - conic.x, edges.y - conic.y});
    const Floats rayLength = normsOf(ray);
    const Floats perRay = 1.0f / rayLength;
    const Vectors phase = {ray.x * perRay, ray.y * perRay};
    const Vectors normal = stretched(conic, -1, phase);
    const Floats perNormal = isRound(conic) ? (Floats)(1.0f / conic.radius) : 1.0f / normsOf(normal);
    const Ints facesIn = normal.x * edges.normalX + normal.y * edges.normalY < 0;
    const Floats turn = (normal.x * edges.normalY - normal.y * edges.normalX) * perNormal;
    const int outwards = map.hasPolarity;
    return (Crossings){phase,
                       (rayLength - area) * perNormal,
                       rayLength * (1.0f / area),
                       area * perNormal * perNormal * perNormal,
                       facesIn ? -turn : turn,
                       facesIn ? -outwards : outwards};
}
