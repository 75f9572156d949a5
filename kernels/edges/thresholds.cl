// Automatic Canny thresholds: one pair from the whole picture's noise and contrast, and lower ones where it is calm.
#include "kernels/common/quotient.h"
#include "kernels/edges/sobel.h"

// The high threshold is the largest of three, here as heights of a step in grey levels or as multiples of the noise.
// Noise alone passes 4.5 sigma in one pixel of 25,000.
#define NOISE_FACTOR 4.5f
// Rounding to whole grey levels makes steps of one.
#define FAINTEST_STEP 2.5f
// Beside strong edges, the faintest are shading and compression. So this share of the step that this share of the
// picture stays below counts, up to a clear one.
#define CONTRAST_SHARE 0.25f
#define CONTRAST_QUANTILE 0.99f
// The median size of Gaussian noise, in sigmas.
#define NORMAL_MEDIAN 0.6745f

// The bin below which `share` of the counts lie, interpolated.
INLINE float quantile(__local const int* counts, float share)
{
    const float wanted = share * ThresholdSamples;
    int below = 0;
    int bin = 0;
    while (bin < GrayLevels - 1 && below + counts[bin] < wanted)
        below += counts[bin++];
    return bin + roundedQuotient(wanted - below, max(counts[bin], 1));
}

// Staggered, so that no regular pattern can hide between the samples.
INLINE int2 samplePosition(int sample, int width, int height)
{
    const int2 cell = (int2)(sample % ThresholdSamplesASide, sample / ThresholdSamplesASide);
    const uint hash = sample * 2654435761u;
    const int2 fine = cell * 256 + (int2)(hash >> 24, hash >> 16 & 255);
    return fine * (int2)(width, height) / (ThresholdSamplesASide * 256);
}

// The second difference along both axes: blind to ramps and straight edges, and 6 sigma for white noise.
INLINE int roughness(__global const uchar* gray, Level full, int2 at)
{
    const int left = mirrored(at.x - 1, full.width);
    const int right = mirrored(at.x + 1, full.width);
    int sum = 0;
#pragma unroll
    for (int j = -1; j <= 1; ++j) {
        __global const uchar* row = gray + mirrored(at.y + j, full.height) * full.width;
        sum += (j ? 1 : -2) * (row[left] - 2 * row[at.x] + row[right]);
    }
    return abs(sum);
}

INLINE int limitOf(float value, int aperture, int l2)
{
    const float scaled = min(aperture == 7 ? value / 16.0f : value, 32767.0f);
    return (int)(l2 ? scaled * scaled : scaled);
}

// The bins of each place's roughness and of its step.
KERNEL samplePicture(__global const uchar* gray, __global const uchar* blurred, __constant Level* levels, int aperture,
                     int l2, struct GradientGains gains, __global uchar2* samples)
{
    const Level full = levels[0];
    FOR_LIST (sample, ThresholdSamples) {
        const int2 at = samplePosition(sample, full.width, full.height);
        const int rough = roughness(gray, full, at);
        const float strength = strengthOf(sobelAt(blurred, full, at.x, at.y, aperture), aperture, l2);
        // Roughness is halved above 128, so that the bins reach a sigma of 90.
        samples[sample] = convert_uchar2_sat(
            (int2)(rough < 128 ? rough : 64 + rough / 2, (int)roundedQuotient(strength, gains.step)));
    }
}

// A threshold set by hand arrives in `given`; a negative value there means automatic. With `holds`, `limits`
// has those of the frame before. For one team.
KERNEL chooseThresholds(__global const uchar2* samples, int aperture, int l2, struct GradientGains gains,
                        struct CannyLimits given, int holds, __global struct CannyLimits* limits)
{
    __local int roughCounts[GrayLevels];
    __local int stepCounts[GrayLevels];
    FOR_LANES (i, GrayLevels) {
        roughCounts[i] = 0;
        stepCounts[i] = 0;
    }
    TEAM_SYNC();
    FOR_LANES (i, ThresholdSamples) {
        TEAM_ADD(&roughCounts[samples[i].x], 1);
        TEAM_ADD(&stepCounts[samples[i].y], 1);
    }
    TEAM_SYNC();
    if (LANE != 0)
        return;

    const float median = quantile(roughCounts, 0.5f) - 0.5f;
    const float sigma = max(median, 2.0f * median - 128.0f) / (6.0f * NORMAL_MEDIAN);
    const float contrast = min(CONTRAST_SHARE * quantile(stepCounts, CONTRAST_QUANTILE), CLEAR_STEP);
    const float noise = NOISE_FACTOR * gains.noise * sigma;
    const float usual = ceil(max(noise, gains.step * max(contrast, FAINTEST_STEP)));
    float high = steadied(usual, holds ? limits->highValue : 0.0f);
    high = given.highValue >= 0 ? given.highValue : max(high, given.lowValue);
    const float low = given.lowValue >= 0 ? given.lowValue : floor(high / 2);
    *limits = (struct CannyLimits){given.lowValue >= 0 ? given.low : limitOf(low, aperture, l2),
                                   given.highValue >= 0 ? given.high : limitOf(high, aperture, l2),
                                   low,
                                   high,
                                   usual,
                                   noise};
}

INLINE int cellsAlong(int pixels)
{
    return (pixels + ThresholdCell - 1) / ThresholdCell;
}

#define CELL_SAMPLES 6
// The median length of a gradient of Gaussian noise, in sigmas of either derivative.
#define RAYLEIGH_MEDIAN 1.177f

// The rule for noise again, for each sample's gradient in turn. The samples lie on a lattice that is skewed against
// rows and columns, and reaches into the neighbouring cells.
INLINE void sampleCell(__global const uchar* blurred, Level level, int2 corner, int aperture, int l2, int count,
                       __local float* thresholds)
{
    FOR_LANES (sample, count) {
        const int i = sample % CELL_SAMPLES;
        const int j = sample / CELL_SAMPLES;
        const int2 at = corner + (int2)(8 * i + j, 8 * j + i) + (ThresholdCell - 9 * (CELL_SAMPLES - 1)) / 2;
        const int2 gradient =
            sobelAt(blurred, level, mirrored(at.x, level.width), mirrored(at.y, level.height), aperture);
        thresholds[sample] = strengthOf(gradient, aperture, l2) * (NOISE_FACTOR / RAYLEIGH_MEDIAN);
    }
}

// Of the samples, to an eighth of the way between two bounds.
INLINE float medianWithin(__local const float* thresholds, float minimum, float maximum)
{
    const float8 rungs = minimum + (maximum - minimum) * (convert_float8(EIGHT_NUMBERS) + 0.5f) / 8;
    int8 below = 0;
    for (int sample = 0; sample < CELL_SAMPLES * CELL_SAMPLES; ++sample)
        below -= thresholds[sample] < rungs;
    return minimum + (maximum - minimum) * popcount(eightBits(below < CELL_SAMPLES * CELL_SAMPLES / 2)) / 8;
}

// The low and high limits of each cell of every level. A threshold well above the automatic one was set to leave faint
// edges out, so the relief fades until, at twice that, it holds everywhere.
KERNEL lowerThresholds(__global const uchar* blurred, __constant Level* levels, int levelCount, int aperture, int l2,
                       struct GradientGains gains, __global const struct CannyLimits* limits, __global int2* cells)
{
    __local float samples[CELL_SAMPLES * CELL_SAMPLES];
    const struct CannyLimits whole = *limits;
    const float fade = clamp(2.0f - roundedQuotient(whole.highValue, whole.usualValue), 0.0f, 1.0f);
    const float raised = max(whole.highValue - whole.usualValue, 0.0f);
    int total = 0;
    for (int index = 0; index < levelCount; ++index)
        total += cellsAlong(levels[index].width) * cellsAlong(levels[index].height);

    FOR_TEAMS (item, total) {
        int index = 0;
        int cell = item;
        for (; cell >= cellsAlong(levels[index].width) * cellsAlong(levels[index].height); ++index)
            cell -= cellsAlong(levels[index].width) * cellsAlong(levels[index].height);
        const Level level = levels[index];
        const int2 corner = (int2)(cell % cellsAlong(level.width), cell / cellsAlong(level.width)) * ThresholdCell;

        // Each halving of the picture halves its noise.
        const float minimum = ceil(max(whole.noiseValue / (1 << index), gains.step * FAINTEST_STEP));
        const bool mayBeCalm = fade > 0 && minimum < whole.usualValue;
        sampleCell(blurred, level, corner, aperture, l2, mayBeCalm ? CELL_SAMPLES * CELL_SAMPLES : 0, samples);
        TEAM_SYNC();
        const float calm = mayBeCalm ? medianWithin(samples, minimum, whole.usualValue) : whole.usualValue;
        const float high = whole.highValue + fade * min(calm + raised - whole.highValue, 0.0f);
        if (LANE == 0)
            cells[thresholdCell(level, corner.x, corner.y)] =
                high < whole.highValue
                    ? (int2)(limitOf(roundedQuotient(high * whole.lowValue, whole.highValue), aperture, l2),
                             limitOf(high, aperture, l2))
                    : (int2)(whole.low, whole.high);
        TEAM_SYNC();
    }
}
