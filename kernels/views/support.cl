// Where along straight outlines there are full-size edges that face across them.
#include "kernels/common/features.h"
#include "kernels/views/shared.h"

// `supported` has `stride` bytes for each probe.
KERNEL probeSupport(__global const uint* bits, __global const char4* features, Level level,
                    __global const struct Probe* probes, int probeCount, int stride, __global uchar* supported)
{
    FOR_LIST (item, probeCount * stride) {
        const struct Probe probe = probes[item / stride];
        const float2 along = (float2)(probe.alongX, probe.alongY);
        const float2 middle = (float2)(probe.x, probe.y) + (float)(item % stride) * along;
        const int tolerance = item % stride < probe.length ? (int)probe.tolerance : -1;
        bool found = false;
        for (int offset = -tolerance; offset <= tolerance && !found; ++offset) {
            const float2 point = middle + (float)offset * perpendicular(along);
            const int2 at = (int2)(nearest(point.x), nearest(point.y));
            if (!isInside(level, at.x, at.y))
                continue;
            const int word = at.x / 32 * level.height + at.y;
            const uint row = bits[level.rowBits + word];
            if (row >> at.x % 32 & 1) {
                const char4 feature = features[bits[level.firstEdges + word] + popcount(row & ((1u << at.x % 32) - 1))];
                found = fabs(dot2(featureNormal(feature), along)) <= probe.maxTurn;
            }
        }
        supported[item] = found;
    }
}
