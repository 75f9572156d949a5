// The RGBA colours of a stage's picture at any size. Buffers and images both get theirs here, and so the same bytes.
#pragma once

#include "kernels/common/colour.h"
#include "kernels/common/quotient.h"

typedef struct PlaneLayout PlaneLayout;

// When shrinking, a target pixel looks at up to this many source pixels a side.
#define SAMPLE_SHIFT 3
#define MAX_SAMPLES (1 << SAMPLE_SHIFT)

// From black through purple and orange to pale yellow, with lightness rising steadily.
__constant float heatStops[7][3] = {{0, 0, 6},      {48, 16, 92},   {118, 30, 110}, {186, 54, 86},
                                    {236, 104, 42}, {250, 178, 34}, {252, 250, 178}};

INLINE Ints heat(Floats share, int primary)
{
    Floats value = heatStops[0][primary];
#pragma unroll
    for (int stop = 0; stop < 6; ++stop) {
        const Floats passed = share * 6.0f - stop;
        value += (heatStops[stop + 1][primary] - heatStops[stop][primary]) * LESSER(GREATER(passed, 0.0f), 1.0f);
    }
    return nearestInts(value);
}

typedef struct {
    __global const uchar* data;
    PlaneLayout plane;
    FrameFormat frame;
    int paint;
    float perValue;
} Picture;

// The source pixels under WIDTH target pixels in a row. Right and bottom are exclusive.
typedef struct {
    Ints left;
    Ints right;
    int top;
    int bottom;
} Footprints;

// i * source / target, in two parts so that no product overflows.
INLINE Ints sourceColumns(Ints i, int source, int target)
{
    return i * (source / target) + wholeQuotients(i * (source % target), target);
}

INLINE int sourceRow(int i, int source, int target)
{
    return i * (source / target) + i * (source % target) / target;
}

INLINE Footprints footprintsOf(PlaneLayout plane, int2 target, Ints x, int y)
{
    // The last vector of a row may reach past it.
    x = LESSER(x, target.x - 1);
    const Ints left = sourceColumns(x, plane.width, target.x);
    const Ints right = sourceColumns(x + 1, plane.width, target.x);
    const int top = sourceRow(y, plane.height, target.y);
    return (Footprints){left, GREATER(right, left + 1), top, max(sourceRow(y + 1, plane.height, target.y), top + 1)};
}

typedef struct {
    Ints maximum;
    // The sums of bytes 0 and 2, in the halves of one int, and of byte 1.
    Ints evenBytes;
    Ints oddByte;
    Floats perCount;
} Totals;

INLINE Totals totalsOver(__global const uchar* data, PlaneLayout plane, bool holdsInts, Footprints area)
{
    Totals totals = {0, 0, 0, 0};
    Ints count = 0;
    const Ints step = (area.right - area.left + MAX_SAMPLES - 1) >> SAMPLE_SHIFT;
    for (int row = area.top; row < area.bottom; row += (area.bottom - area.top + MAX_SAMPLES - 1) >> SAMPLE_SHIFT) {
        for (Ints column = area.left; orOf(column < area.right); column += step) {
            const Ints isInside = column < area.right;
            const Ints index = plane.offset + row * plane.yStep + (isInside ? column : area.left) * plane.xStep;
            const Ints values = holdsInts ? intsAt((__global const int*)data, index) : bytesAt(data, index);
            totals.maximum = GREATER(totals.maximum, values);
            totals.evenBytes += isInside ? values & 0x00ff00ff : 0;
            totals.oddByte += isInside ? values >> 8 & 255 : 0;
            count += isInside ? 1 : 0;
        }
    }
    totals.perCount = 1.0f / toFloats(count);
    return totals;
}

INLINE Ints meanOf(Totals totals, int byte)
{
    const Ints sum = byte == 1 ? totals.oddByte : totals.evenBytes >> 8 * byte & 0xffff;
    // Halves round up however the device divides, and no other mean of so few is as near to a half as this.
    const float margin = 0.25f / (MAX_SAMPLES * MAX_SAMPLES);
    return WIDE(convert_int)(toFloats(sum) * totals.perCount + (0.5f + margin));
}

INLINE Ints packColours(Ints red, Ints green, Ints blue)
{
    return red | green << 8 | blue << 16 | as_int(0xff000000u);
}

INLINE Ints chromaOver(Picture picture, int index, Footprints area, bool isOverHalf)
{
    const PlaneLayout plane = chromaPlane(picture.frame, index);
    // Until the picture is halved, a target pixel is no larger than a sample of chroma.
    if (isOverHalf) {
        const Ints samples = plane.offset + area.top / 2 * plane.width + (area.left >> 1);
        return bytesAt(picture.data, samples);
    }
    const Footprints halved = {area.left >> 1, (area.right + 1) >> 1, area.top >> 1, (area.bottom + 1) >> 1};
    return meanOf(totalsOver(picture.data, plane, false, halved), 0);
}

INLINE Ints yuvColours(Picture picture, Footprints area, bool isOverHalf, Ints luma)
{
    const Ints u = chromaOver(picture, 0, area, isOverHalf);
    const Ints v = chromaOver(picture, 1, area, isOverHalf);
    const ChromaWeights weights = chromaWeights(picture.frame);
    luma = FULL_RANGE_LUMA(luma, picture.frame);
    return packColours(PRIMARY(luma, u, v, weights.red), PRIMARY(luma, u, v, weights.green),
                       PRIMARY(luma, u, v, weights.blue));
}

// Pictures are averaged. Edges and votes keep their maximum, so that thin lines and sharp peaks do not fade.
INLINE void shade(Picture picture, int2 target, int x, int y, int* colours)
{
    const bool isFrame = picture.paint == PaintFrame;
    const bool isBgrx = isFrame && picture.frame.format == FormatBgrx;
    const Footprints area = footprintsOf(picture.plane, target, x + WIDE_NUMBERS, y);
    const Totals totals = totalsOver(picture.data, picture.plane, isBgrx || picture.paint >= PaintMagnitudes, area);
    Ints level = picture.paint <= PaintBytes ? meanOf(totals, 0) : totals.maximum;
    Floats share = 0;
    if (picture.paint >= PaintMagnitudes) {
        // The root brings out weak values without hiding the peaks.
        share = sqrt(LESSER(toFloats(totals.maximum) * picture.perValue, 1.0f));
        level = nearestInts(255.0f * share);
    }
    if (isBgrx)
        STORE(colours, packColours(meanOf(totals, 2), meanOf(totals, 1), level));
    else if (isFrame && picture.frame.format == FormatYuv420)
        STORE(colours, yuvColours(picture, area, 2 * target.x >= picture.plane.width, level));
    else if (picture.paint == PaintVotes)
        STORE(colours, packColours(heat(share, 0), heat(share, 1), heat(share, 2)));
    else
        STORE(colours, packColours(level, level, level));
}
