// Draws a stage as RGBA at any size, into a buffer or an image. Both go through shade(), so they give the same bytes.
#include "colour.h"

typedef struct PlaneLayout PlaneLayout;

// When shrinking, a target pixel looks at up to this many source pixels a side.
#define MAX_SAMPLES 8

// `maximum` must start at zero. Rows are packed.
KERNEL findMaximum(__global const int* values, int width, int height, __global int* maximum)
{
    __local int teamMost;
    if (LANE == 0)
        teamMost = 0;
    TEAM_SYNC();
    const Tile tile = teamTile(width, height);
    int most = 0;
    FOR_TILE (tile, x, y)
        most = max(most, values[(size_t)y * width + x]);
    TEAM_MAX(&teamMost, most);
    TEAM_SYNC();
    if (LANE == 0)
        atomic_max(maximum, teamMost);
}

// From black through purple and orange to pale yellow, with lightness rising steadily.
__constant float heatStops[7][3] = {{0, 0, 6},      {48, 16, 92},   {118, 30, 110}, {186, 54, 86},
                                    {236, 104, 42}, {250, 178, 34}, {252, 250, 178}};

INLINE int3 heat(float share)
{
    const int stop = min((int)(share * 6.0f), 5);
    const float3 from = vload3(0, heatStops[stop]);
    return convert_int3(from + (vload3(0, heatStops[stop + 1]) - from) * (share * 6.0f - stop) + 0.5f);
}

typedef struct {
    __global const uchar* data;
    PlaneLayout plane;
    FrameFormat frame;
    int paint;
    float perValue;
} Picture;

INLINE int3 valueAt(Picture picture, int x, int y)
{
    if (picture.paint == PaintFrame)
        return frameRgb(picture.data, picture.frame, x, y);
    const int index = picture.plane.offset + x * picture.plane.xStep + y * picture.plane.yStep;
    return (int3)(picture.paint <= PaintEdges ? picture.data[index] : ((__global const int*)picture.data)[index]);
}

// Pictures are averaged. Edges and votes keep their maximum, so that thin lines and sharp peaks do not fade.
INLINE int3 reducedValue(Picture picture, int2 target, int x, int y)
{
    const float2 ratio = (float2)(picture.plane.width, picture.plane.height) / convert_float2(target);
    const int2 size = (int2)(picture.plane.width, picture.plane.height);
    const int2 first = min(convert_int2((float2)(x, y) * ratio), size - 1);
    const int2 end = clamp(convert_int2((float2)(x + 1, y + 1) * ratio), first + 1, size);
    const int2 step = (end - first + MAX_SAMPLES - 1) / MAX_SAMPLES;
    const bool averaged = picture.paint <= PaintBytes;
    int3 total = 0;
    int count = 0;
    for (int row = first.y; row < end.y; row += step.y) {
        for (int column = first.x; column < end.x; column += step.x) {
            total = averaged ? total + valueAt(picture, column, row) : max(total, valueAt(picture, column, row));
            ++count;
        }
    }
    return averaged ? convert_int3(convert_float3(total) * (1.0f / count) + 0.5f) : total;
}

INLINE uchar4 shade(Picture picture, int2 target, int x, int y)
{
    const bool sameSize = target.x == picture.plane.width && target.y == picture.plane.height;
    int3 rgb = sameSize ? valueAt(picture, x, y) : reducedValue(picture, target, x, y);
    if (picture.paint >= PaintMagnitudes) {
        // The root brings out weak values without hiding the peaks.
        const float share = min(sqrt(rgb.x * picture.perValue), 1.0f);
        rgb = picture.paint == PaintVotes ? heat(share) : (int3)(nearest(255.0f * share));
    }
    return (uchar4)(rgb.x, rgb.y, rgb.z, 255);
}

KERNEL renderToBuffer(__global const uchar* restrict data, PlaneLayout plane, FrameFormat frame, int paint,
                      __global const int* maximum, int2 size, __global uint* restrict target)
{
    const Picture picture = {data, plane, frame, paint, 1.0f / max(*maximum, 1)};
    const Tile tile = teamTile(size.x, size.y);
    if (paint == PaintFrame && frame.format == FormatBgrx && size.x == frame.width && size.y == frame.height) {
        // The commonest case, in a loop that a CPU compiler can vectorise.
        FOR_TILE (tile, x, y) {
            const uint bgrx = ((__global const uint*)data)[y * size.x + x];
            target[y * size.x + x] = (bgrx >> 16 & 255) | (bgrx & 0xff00) | (bgrx & 255) << 16 | 0xff000000;
        }
        return;
    }
    FOR_TILE (tile, x, y)
        target[y * size.x + x] = as_uint(shade(picture, size, x, y));
}

#ifdef __IMAGE_SUPPORT__
KERNEL renderToImage(__global const uchar* data, PlaneLayout plane, FrameFormat frame, int paint,
                     __global const int* maximum, int2 size, __write_only image2d_t target)
{
    const Picture picture = {data, plane, frame, paint, 1.0f / max(*maximum, 1)};
    const Tile tile = teamTile(size.x, size.y);
    FOR_TILE (tile, x, y)
        write_imagef(target, (int2)(x, y), convert_float4(shade(picture, size, x, y)) / 255.0f);
}
#endif
