// Reads the blurred colour pyramid along an outline, as the inputs of the verifier. At each of its places there are
//
//   11 samples along its ray, on a level where that is 8 to 16 pixels long: what lies in and around it
//    6 samples along the normal and 2 along the tangent, on a level four times as fine: the edge itself
//
// The inputs are the differences between neighbouring samples, in grey and along the main axis of the chroma, over
// their root mean square. So neither brightness nor hue matters, and contrast only as an input of the whole outline.
#pragma once

#include "kernels/common/wide.h"
#include "kernels/evidence/places.h"

enum { RaySamples = 11, NormalSamples = 6, StripSamples = RaySamples + NormalSamples + 2 };
// Rows hold a value for each place, and repeat RowPad of them at either end. The chroma's second plane needs rows of
// its own until it has been merged with the first.
enum { RowPad = 4, RowSize = Places + 2 * RowPad, StripRows = PlaceInputs + Differences };
enum { InnerRow = Differences, OuterRow, VisibleRow, BendRow };
// The difference across the outline, among those of the ray, and the samples whose own grey levels are inputs.
enum { RayMiddle = RaySamples / 2, InnerSample = 3, OuterSample = 8 };

typedef float Row[RowSize];

typedef struct {
    __global const uchar* pixels;
    int chromaOffset;
    int levelCount;
    // The variance of the blur.
    float spread;
} ColourPyramid;

// A step along the ray is this share of it, but outside the outline at least a pixel or so.
#define RAY_STEP 0.12f
#define MIN_OUTER_STEP 1.1f
// A step along the normal is this share of the radius, and at least a pixel.
#define NORMAL_STEP (1.0f / 40)
// In grey levels. It keeps rounding from being stretched into a picture.
#define CONTRAST_FLOOR 0.5f
// An input is halved at this many times its root mean square, so that faint parts still count beside bold ones.
#define SOFT_KNEE 2.0f
// The variance of the blur that interpolation adds to that of the pyramid.
#define SAMPLE_SPREAD (0.5f * 0.5f)

// In steps.
__constant float samplePositions[StripSamples] = {-8.0f, -6.2f, -4.3f, -2.8f, -1.6f, -0.55f, 0.55f, 1.6f,  2.8f, 4.3f,
                                                  6.5f,  -3.4f, -1.8f, -0.6f, 0.6f,  1.8f,   3.4f,  -1.5f, 1.5f};

// The lanes of a GPU share each place's samples, in runs from these to those.
#if CPU_VARIANT
enum { SampleRuns = 1 };
__constant int runStarts[SampleRuns] = {0};
__constant int runEnds[SampleRuns] = {StripSamples - 1};
#else
enum { SampleRuns = 4 };
__constant int runStarts[SampleRuns] = {0, RayMiddle, RaySamples, RaySamples + NormalSamples};
__constant int runEnds[SampleRuns] = {RayMiddle, RaySamples - 1, RaySamples + NormalSamples - 1, StripSamples - 1};
#endif

INLINE float8 eightPlaces(__local const float* row, int first)
{
    return vload8(0, row + RowPad + first);
}

INLINE float8 rowProducts(__local const float* one, __local const float* other)
{
    float8 sums = 0;
    for (int i = 0; i < Places; i += 8)
        sums += eightPlaces(one, i) * eightPlaces(other, i);
    return sums;
}

INLINE float rowMean(__local const float* row)
{
    float8 sums = 0;
    for (int i = 0; i < Places; i += 8)
        sums += eightPlaces(row, i);
    return sumOf(sums) * (1.0f / Places);
}

// The pixel at each index in the low byte, and its right neighbour in the next.
INLINE Ints pixelPairs(__global const uchar* plane, Ints indices)
{
#if CPU_VARIANT
    int places[WIDTH];
    int pairs[WIDTH];
    STORE(places, indices);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
        pairs[i] = as_int(vload4(0, plane + places[i]));
    return LOAD(pairs);
#else
    return plane[indices] | plane[indices + 1] << 8;
#endif
}

INLINE Floats bilinear(__global const uchar* plane, int stride, Ints indices, Floats right, Floats down)
{
    const Ints upper = pixelPairs(plane, indices);
    const Ints lower = pixelPairs(plane + stride, indices);
    const Floats top = toFloats(upper & 255) + toFloats((upper >> 8 & 255) - (upper & 255)) * right;
    const Floats bottom = toFloats(lower & 255) + toFloats((lower >> 8 & 255) - (lower & 255)) * right;
    return top + (bottom - top) * down;
}

// Fills the rows with differences in grey levels. Beyond the picture its border is repeated.
INLINE void sampleStrip(ColourPyramid picture, __constant Level* levels, __local const Outline* outline,
                        __local Row* rows)
{
    const float size = outline->size;
    const float normalStep = max(NORMAL_STEP * size, 1.0f);
    const int rayLevel = rayLevelOf(size, picture.levelCount);
    FOR_WIDE_LANES (task, Places * SampleRuns) {
        const int i = task % Places;
        const int run = task / Places;
        const Floats x = LOAD(outline->x + i);
        const Floats y = LOAD(outline->y + i);
        const Floats rayX = LOAD(outline->rayX + i);
        const Floats rayY = LOAD(outline->rayY + i);
        const Floats acrossX = LOAD(outline->normalX + i) * normalStep;
        const Floats acrossY = LOAD(outline->normalY + i) * normalStep;
        const Ints isVisible = (x >= 0) & (y >= 0) & (x <= levels[0].width - 1) & (y <= levels[0].height - 1);
        if (run == 0) {
            STORE(rows[VisibleRow] + RowPad + i, isVisible ? 0.0f : 1.0f);
            STORE(rows[BendRow] + RowPad + i, LOAD(outline->bend + i));
        }

        Floats previous[3] = {0, 0, 0};
#pragma unroll 1
        for (int sample = runStarts[run]; sample <= runEnds[run]; ++sample) {
            const bool isOnRay = sample < RaySamples;
            const bool isOnTangent = sample >= RaySamples + NormalSamples;
            const float position = samplePositions[sample];
            const float rayStep = position < 0 ? RAY_STEP : max(RAY_STEP, MIN_OUTER_STEP / size);
            const Floats stepX = isOnRay ? rayX * rayStep : isOnTangent ? -acrossY : acrossX;
            const Floats stepY = isOnRay ? rayY * rayStep : isOnTangent ? acrossX : acrossY;
            const int index = isOnRay ? rayLevel : max(rayLevel - 2, 0);
            const Level level = levels[index];
            const float scale = as_float(as_int(1.0f) - (index << 23));
            const Floats freeX = (x + position * stepX + 0.5f) * scale - 0.5f;
            const Floats freeY = (y + position * stepY + 0.5f) * scale - 0.5f;
            const Floats atX = LESSER(GREATER(freeX, 0.0f), level.width - 1.0f);
            const Floats atY = LESSER(GREATER(freeY, 0.0f), level.height - 1.0f);
            const Ints left = nearestInts(atX - 0.5f);
            const Ints top = nearestInts(atY - 0.5f);
            const int row = sample - (isOnRay ? 1 : isOnTangent ? 3 : 2);
            const bool isFirst =
                sample == runStarts[run] || sample == RaySamples || sample == RaySamples + NormalSamples;
#pragma unroll
            for (int plane = 0; plane < 3; ++plane) {
                if (plane > 0 && !picture.chromaOffset)
                    continue;
                const Floats value =
                    bilinear(picture.pixels + plane * picture.chromaOffset + level.offset, level.stride,
                             top * level.stride + left, atX - toFloats(left), atY - toFloats(top));
                if (!isFirst)
                    STORE(rows[(plane ? GrayInputs + (plane - 1) * Differences : 0) + row] + RowPad + i,
                          value - previous[plane]);
                previous[plane] = value;
            }
            if (sample == InnerSample || sample == OuterSample)
                STORE(rows[sample == InnerSample ? InnerRow : OuterRow] + RowPad + i, previous[0]);
        }
    }
}

// Replaces the differences of Cb by those along the main axis of the chroma's steps near the outline.
INLINE void mergeChroma(bool hasChroma, __local Row* rows)
{
    __local Row* cb = rows + GrayInputs;
    __local Row* cr = cb + Differences;
    float8 blues = 0, mixed = 0, reds = 0;
    for (int row = RayMiddle - 1; row <= (hasChroma ? RayMiddle + 1 : 0); ++row) {
        blues += rowProducts(cb[row], cb[row]);
        mixed += rowProducts(cb[row], cr[row]);
        reds += rowProducts(cr[row], cr[row]);
    }
    const float2 doubled = (float2)(sumOf(blues) - sumOf(reds), 2.0f * sumOf(mixed));
    const float excess = lengthOf2(doubled) + 1e-3f;
    float2 axis = doubled.x >= 0 ? (float2)(excess + doubled.x, doubled.y) : (float2)(doubled.y, excess - doubled.x);
    axis /= lengthOf2(axis);
    TEAM_SYNC();
    FOR_WIDE_LANES (task, Places * Differences) {
        const int i = task % Places;
        const int row = task / Places;
        STORE(cb[row] + RowPad + i,
              hasChroma ? axis.x * LOAD(cb[row] + RowPad + i) + axis.y * LOAD(cr[row] + RowPad + i) : (Floats)(0));
    }
}

// Leaves the inputs of the places in the first rows, and those of the whole outline in `shapeInputs`. `squares` is
// scratch for PlaceInputs values.
INLINE void readStrip(ColourPyramid picture, __constant Level* levels, __local const Outline* outline,
                      __local Row* rows, __local float* squares, __local float* shapeInputs)
{
    sampleStrip(picture, levels, outline, rows);
    TEAM_SYNC();
    mergeChroma(picture.chromaOffset != 0, rows);
    TEAM_SYNC();
    FOR_LANES (row, PlaceInputs)
        squares[row] =
            row == InnerRow || row == OuterRow ? rowMean(rows[row]) : sumOf(rowProducts(rows[row], rows[row]));
    TEAM_SYNC();

    enum { RayRows = RaySamples - 1 };
    float2 gray = 0, chroma = 0;
    for (int row = 0; row < Differences; ++row) {
        const float2 share = row < RayRows ? (float2)(1.0f / RayRows, 0) : (float2)(0, 1.0f / (Differences - RayRows));
        gray += share * squares[row];
        chroma += share * squares[GrayInputs + row];
    }
    const float2 contrast = sqrt((gray + chroma) * (1.0f / Places) + CONTRAST_FLOOR * CONTRAST_FLOOR);
    const float2 gain = 1.0f / contrast;
    FOR_WIDE_LANES (task, Places * (picture.chromaOffset ? PlaceInputs : GrayInputs)) {
        const int i = task % Places;
        const int row = task / Places;
        if (row == VisibleRow || row == BendRow)
            continue;
        const bool isLevel = row == InnerRow || row == OuterRow;
        const int difference = row % GrayInputs;
        Floats value = LOAD(rows[row] + RowPad + i) - (isLevel ? squares[row] : 0.0f);
        value *= isLevel || difference < RayRows ? gain.x : gain.y;
        // Which way round the outline runs must not matter.
        value = difference == Differences - 1 ? magnitudes(value) : value;
        STORE(rows[row] + RowPad + i, value * (2.0f * SOFT_KNEE) / (SOFT_KNEE + magnitudes(value)));
    }
    if (LANE == 0) {
        vstore4((float4)(roughLog2(contrast.x), roughLog2(contrast.y), roughLog2(picture.spread + SAMPLE_SPREAD),
                         chroma.x / (gray.x + chroma.x + 1.0f)),
                0, shapeInputs);
        vstore8(outline->inputs, 0, shapeInputs + 4);
        vstore4(outline->fitInputs, 0, shapeInputs + 12);
    }
    TEAM_SYNC();
}
