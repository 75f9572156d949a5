// Measures each edge pixel: see features.h. Writes the feature map only at edge pixels, and the same features in the
// order of the point list.
#include "features.h"
#include "sobel.h"

// The peak of a parabola through the gradient's length at three pixels along the axis nearest to the normal.
INLINE char4 measureStep(__global const uchar* blurred, Level level, int2 at, int aperture, float stepGain)
{
    const int2 gradient = sobelAt(blurred, level, at.x, at.y, aperture);
    const float middle = lengthOf(gradient);
    const float2 normal = convert_float2(gradient) * (1.0f / middle);
    const bool acrossX = abs(gradient.x) > abs(gradient.y);
    const int2 before = at - (int2)(acrossX, !acrossX);
    const int2 after = at + (int2)(acrossX, !acrossX);

    float shift = 0;
    if (isInside(level, before.x, before.y) && isInside(level, after.x, after.y)) {
        const float first = lengthOf(sobelAt(blurred, level, before.x, before.y, aperture));
        const float second = lengthOf(sobelAt(blurred, level, after.x, after.y, aperture));
        const float bend = 2.0f * middle - first - second;
        const float slope = 0.5f * (second - first);
        shift = bend > fabs(slope) ? slope / bend : slope > 0 ? 1.0f : slope < 0 ? -1.0f : 0.0f;
    }
    const float offset = shift * (acrossX ? normal.x : normal.y);
    return (char4)(nearest(normal.x * NormalScale), nearest(normal.y * NormalScale), nearest(offset * OffsetScale),
                   min(nearest(0.5f * middle / stepGain), 127));
}

// For edges given as input: the normal of the line that best fits the edge pixels nearby. Its sign means nothing.
INLINE char4 measureNeighbours(__global const uchar* edges, Level level, int2 at)
{
    int count = 0;
    int2 sum = 0;
    int3 products = 0;
    for (int j = -3; j <= 3; ++j) {
        for (int i = -3; i <= 3; ++i) {
            if (i * i + j * j <= 13 && isInside(level, at.x + i, at.y + j) &&
                edges[pixelIndex(level, at.x + i, at.y + j)]) {
                ++count;
                sum += (int2)(i, j);
                products += (int3)(i * i, i * j, j * j);
            }
        }
    }
    const int3 spread = products * count - (int3)(sum.x * sum.x, sum.x * sum.y, sum.y * sum.y);
    const float2 doubled = (float2)(spread.z - spread.x, -2 * spread.y);
    const float elongation = sqrt(dot2(doubled, doubled));
    if (count < 3 || elongation < 0.3f * (spread.x + spread.z))
        return (char4)(0, 0, 0, 127);
    const float2 normal =
        doubled.x >= 0 ? (float2)(elongation + doubled.x, doubled.y) : (float2)(doubled.y, elongation - doubled.x);
    const float2 scaled = normal * (NormalScale / sqrt(dot2(normal, normal)));
    return (char4)(nearest(scaled.x), nearest(scaled.y), 0, 127);
}

KERNEL describe(__global const uchar* blurred, __global const uchar* edges, __constant Level* levels, int levelCount,
                __global const uint* points, __global const int* counts, int input, int aperture, float stepGain,
                __global char4* features, __global char4* listed)
{
    for (int index = 0; index < levelCount; ++index) {
        const Level level = levels[index];
        FOR_LIST (i, counts[index]) {
            const int2 at = unpackPoint(points[level.offset + i]);
            const char4 feature = input && index == 0 ? measureNeighbours(edges, level, at)
                                                      : measureStep(blurred, level, at, aperture, stepGain);
            features[pixelIndex(level, at.x, at.y)] = feature;
            if (index == 0)
                listed[i] = feature;
        }
    }
}
