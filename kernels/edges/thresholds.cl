// Automatic Canny thresholds for each level, from the picture's noise and contrast. A team for each level, each
// looking at the same number of samples whatever the picture's size.
#include "kernels/edges/sobel.h"

#define SAMPLES_A_SIDE 64

// The high threshold is the largest of three, here as heights of a step in grey levels or as multiples of the noise.
// Noise alone passes 4.5 sigma in one pixel of 25,000.
#define NOISE_FACTOR 4.5f
// Rounding to whole grey levels makes steps of one.
#define FAINTEST_STEP 2.5f
// Beside strong edges, the faintest are shading and compression. The cap keeps faint shapes beside strong ones.
#define CONTRAST_SHARE 0.25f
#define CONTRAST_CAP 12.0f

// The bin below which `share` of the counts lie, interpolated.
INLINE float quantile(__local const int* counts, float share)
{
    const float wanted = share * (SAMPLES_A_SIDE * SAMPLES_A_SIDE);
    int below = 0;
    int bin = 0;
    while (bin < GrayLevels - 1 && below + counts[bin] < wanted)
        below += counts[bin++];
    return bin + (wanted - below) / max(counts[bin], 1);
}

// Staggered, so that no regular pattern can hide between the samples.
INLINE int2 samplePosition(int sample, int width, int height)
{
    const int2 cell = (int2)(sample % SAMPLES_A_SIDE, sample / SAMPLES_A_SIDE);
    const uint hash = sample * 2654435761u;
    const int2 fine = cell * 256 + (int2)(hash >> 24, hash >> 16 & 255);
    return fine * (int2)(width, height) / (SAMPLES_A_SIDE * 256);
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

// A threshold set by hand arrives in `given`; a negative value there means automatic. With `holds`, `limits`
// has those of the frame before.
KERNEL chooseThresholds(__global const uchar* gray, __global const uchar* blurred, __constant Level* levels,
                        int aperture, int l2, struct GradientGains gains, struct CannyLimits given, int holds,
                        __global struct CannyLimits* limits)
{
    __local int roughCounts[GrayLevels];
    __local int stepCounts[GrayLevels];
    FOR_LANES (i, GrayLevels) {
        roughCounts[i] = 0;
        stepCounts[i] = 0;
    }
    TEAM_SYNC();
    const Level full = levels[0];
    const Level level = levels[TEAM];
    FOR_LANES (sample, SAMPLES_A_SIDE * SAMPLES_A_SIDE) {
        const int rough = roughness(gray, full, samplePosition(sample, full.width, full.height));
        // Halved above 128, so that the bins reach a sigma of 90.
        TEAM_ADD(&roughCounts[min(rough < 128 ? rough : 64 + rough / 2, GrayLevels - 1)], 1);
        const int2 at = samplePosition(sample, level.width, level.height);
        const float step = strengthOf(sobelAt(blurred, level, at.x, at.y, aperture), aperture, l2) / gains.step;
        TEAM_ADD(&stepCounts[min((int)step, GrayLevels - 1)], 1);
    }
    TEAM_SYNC();
    if (LANE != 0)
        return;

    const float median = quantile(roughCounts, 0.5f) - 0.5f;
    const float sigma = max(median, 2.0f * median - 128.0f) / (6.0f * 0.6745f) / (float)(1 << TEAM);
    const float contrast = min(CONTRAST_SHARE * quantile(stepCounts, 0.99f), CONTRAST_CAP);
    float high = ceil(max(NOISE_FACTOR * gains.noise * sigma, gains.step * max(contrast, FAINTEST_STEP)));
    high = steadied(high, holds ? limits[TEAM].highValue : 0.0f);
    high = given.highValue >= 0 ? given.highValue : max(high, given.lowValue);
    const float low = given.lowValue >= 0 ? given.lowValue : floor(high / 2);
    limits[TEAM] = (struct CannyLimits){given.lowValue >= 0 ? given.low : limitOf(low, aperture, l2),
                                        given.highValue >= 0 ? given.high : limitOf(high, aperture, l2), low, high};
}
