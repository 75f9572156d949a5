// Rings that lie close together hide each other on the coarse levels, or blend there into one poor, off-centre fit. So
// around each promising fit a fine level is searched again, window by window. A team takes each fit.
#include "kernels/circle/bands.h"
#include "kernels/circle/outline_fit.h"

#define WINDOW_REACH 10.0f
#define DIRECTIONS 128
// The rims of a deep object share a centre only roughly, so large windows are also tried this share of their radius to
// each side.
#define CENTRES 5
#define CENTRE_SHIFT 0.03f

INLINE void listWindows(Conic outline, int index, Level level, float growth, CircleRange range, int capacity,
                        __global int* windows)
{
    const float scale = 1.0f / (1 << index);
    outline = scaledConic(outline, scale);
    const float first = max(max(0.5f * outline.radius, range.smallest * scale - 2.0f), EndRadius - 2.0f);
    const float farthest = max(0.5f * max(level.width, level.height), 1.2f * outline.radius);
    const float last = min(min(growth * outline.radius, range.largest * scale + 2.0f), farthest);
    const float step = 2.0f * (WINDOW_REACH - 1.0f);
    FOR_LANES (i, (int)ceil((last - first) / step) * CENTRES) {
        const float radius = first + (i / CENTRES + 0.5f) * step;
        const float share = radius / outline.radius;
        const int centre = i % CENTRES;
        if (centre > 0 && (CENTRE_SHIFT * radius < 1.5f || share > 1.5f))
            continue;
        const float2 shift =
            CENTRE_SHIFT * radius * (float2)((centre == 1) - (centre == 2), (centre == 3) - (centre == 4));
        const ConicSeed window = {
            {outline.x + shift.x, outline.y + shift.y, radius, outline.ovalX * share, outline.ovalY * share},
            index,
            range.polarity,
            WINDOW_REACH};
        APPEND(ConicSeed, windows, capacity, window);
    }
}

// Whichever ring an edge belongs to, its normal points at their common centre. This is the least-squares move towards
// it, from the normals that miss the present centre by less than `maxTurn`.
INLINE float2 centreShift(__local const Samples* samples, float radius, float maxTurn)
{
    float8 xx = 0, xy = 0, yy = 0, pullX = 0, pullY = 0;
    for (int i = 0; i < DIRECTIONS; i += 8) {
        const float8 turns = eightOf(samples->turns, i);
        const float8 share = turns * (1.0f / maxTurn);
        const float8 weight = eightOf(samples->weights, i) > 0 ? GREATER(1.0f - share * share, 0.0f) : 0.0f;
        const float8 tangentX = -eightOf(samples->terms[TermSin], i);
        const float8 tangentY = eightOf(samples->terms[TermCos], i);
        xx += weight * tangentX * tangentX;
        xy += weight * tangentX * tangentY;
        yy += weight * tangentY * tangentY;
        pullX -= weight * turns * tangentX;
        pullY -= weight * turns * tangentY;
    }
    const float3 products = (float3)(1.0f + sumOf(xx), sumOf(xy), 1.0f + sumOf(yy));
    const float2 pull = (float2)(sumOf(pullX), sumOf(pullY)) * radius;
    return (float2)(products.z * pull.x - products.y * pull.y, products.x * pull.y - products.y * pull.x) /
           (products.x * products.z - products.y * products.y);
}

KERNEL findWindows(__global const int* bits, __global const int* features, __constant Level* levels, int levelCount,
                   __global const float* directions, __global const int* fits, int fitCapacity, CircleRange range,
                   float goodLinked, int capacity, __global int* windows)
{
    __local Samples samples;
    FOR_TEAMS (item, listSize(fits, fitCapacity, windows)) {
        const ConicFit fit = LIST_ITEMS(ConicFit, fits)[item];
        const float scale = 1 << fit.level;
        const bool isPromising = fit.isVerified && fit.nearLogOdds > PROMISING_LOG_ODDS;
        const bool isGood = isPromising && fit.unbroken >= goodLinked && fit.conic.radius >= 8.0f;
        const bool isBlend = fit.isVerified && fit.unbroken >= 0.4f * goodLinked && fit.unbroken < 0.8f &&
                             fit.conic.radius >= 40.0f * scale;

        const EdgeMap map = {bits, features, levels[fit.level], true};
        Conic circle = scaledConic((Conic){fit.conic.x, fit.conic.y, fit.conic.radius, 0, 0}, 1.0f / scale);
        for (int pass = 0; pass < (isBlend ? 5 : 0); ++pass) {
            sampleOutline(map, circle, 0, false, false, directions, DIRECTIONS, WINDOW_REACH, &samples);
            TEAM_SYNC();
            const float2 shift = centreShift(&samples, circle.radius, pass < 2 ? 0.35f : pass == 2 ? 0.2f : 0.12f);
            circle.x += shift.x;
            circle.y += shift.y;
            TEAM_SYNC();
        }
        if (isBlend)
            listWindows(scaledConic(circle, scale), fit.level, map.level, 1.5f, range, capacity, windows);
        if (isGood)
            listWindows(fit.conic, fit.level, map.level, 4.0f, range, capacity, windows);
        // Blurred rings show better two levels up.
        if (isGood && fit.conic.radius >= 48.0f * scale && fit.level + 2 < levelCount)
            listWindows(fit.conic, fit.level + 2, levels[fit.level + 2], 4.0f, range, capacity, windows);
    }
}
