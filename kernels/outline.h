// Looking for edge pixels along an outline. `directions` holds MaxDirections unit vectors round the circle.
#include "features.h"

typedef struct Outline Outline;
typedef struct CircleSeed CircleSeed;

typedef struct {
    __global const uchar* edges;
    __global const char4* features;
    Level level;
    // False where the edges were given as input, and their normals may point either way.
    bool hasPolarity;
} EdgeMap;

// A short run of pixels that crosses the outline: along a row where the outline is steep, else along a column. An
// 8-connected edge cannot slip through it, as it could through a slanted ray.
typedef struct {
    int2 at;
    int2 step;
    int count;
    bool isVisible;
} Probe;

typedef struct {
    // From the centre, as a unit vector.
    float2 direction;
    // Outwards from the outline.
    float distance;
    // The sine of the angle from the outline's normal to the edge's.
    float turn;
    // 1 where the outside is brighter, -1 where the inside is, 0 where that is unknown.
    int polarity;
} Crossing;

INLINE float2 doubledAngle(float2 direction)
{
    return (float2)(direction.x * direction.x - direction.y * direction.y, 2.0f * direction.x * direction.y);
}

INLINE float radiusTowards(Outline outline, float2 direction)
{
    return outline.radius + dot2((float2)(outline.ovalX, outline.ovalY), doubledAngle(direction));
}

INLINE Outline rescaled(Outline outline, float factor)
{
    return (Outline){(outline.x + 0.5f) * factor - 0.5f, (outline.y + 0.5f) * factor - 0.5f, outline.radius * factor,
                     outline.ovalX * factor, outline.ovalY * factor};
}

// About one for each edge pixel, up to `most`.
INLINE int directionCount(float radius, int most)
{
    return min(radius < 4.5f ? 16 : radius < 11.0f ? 32 : radius < 23.0f ? 64 : radius < 46.0f ? 128 : 256, most);
}

INLINE Probe makeProbe(Level level, Outline outline, float2 direction, float reach)
{
    const float2 point = (float2)(outline.x, outline.y) + direction * radiusTowards(outline, direction);
    const bool alongRow = fabs(direction.x) >= fabs(direction.y);
    const float middle = alongRow ? point.x : point.y;
    const int across = nearest(alongRow ? point.y : point.x);
    const float span = reach * (2.0f - fabs(alongRow ? direction.x : direction.y)) + 0.4f;
    const int first = max(nearest(middle - span), 0);
    const int last = min(nearest(middle + span), (alongRow ? level.width : level.height) - 1);
    const bool isVisible = isInside(level, nearest(point.x), nearest(point.y));
    return (Probe){alongRow ? (int2)(first, across) : (int2)(across, first), (int2)(alongRow, !alongRow),
                   (uint)across < (uint)(alongRow ? level.height : level.width) ? last - first + 1 : 0, isVisible};
}

// Bit i says whether the probe's pixel i is an edge. Probes are at most 32 pixels long.
INLINE uint edgeBits(EdgeMap map, Probe probe)
{
    __global const uchar* pixel = map.edges + pixelIndex(map.level, probe.at.x, probe.at.y);
    const int step = probe.step.x ? 1 : map.level.stride;
    uint bits = 0;
    for (int i = 0; i < probe.count; ++i)
        bits |= (pixel[i * step] & 1u) << i;
    return bits;
}

INLINE Crossing measureCrossing(EdgeMap map, Outline outline, char4 feature, int2 at)
{
    const float2 offset = featurePosition(feature, at.x, at.y) - (float2)(outline.x, outline.y);
    const float distance = max(sqrt(dot2(offset, offset)), 0.25f);
    const float perDistance = 1.0f / distance;
    const float2 direction = offset * perDistance;
    // An oval's normal leans away from the radius.
    const float lean = 2.0f * dot2((float2)(outline.ovalY, -outline.ovalX), doubledAngle(direction)) * perDistance;
    const float2 normal = direction - perpendicular(direction) * lean;
    const int side = dot2(normal, featureNormal(feature)) < 0 ? -1 : 1;
    return (Crossing){direction, distance - radiusTowards(outline, direction), turnFrom(normal, feature) * side,
                      map.hasPolarity ? side : 0};
}
