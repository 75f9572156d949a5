// Separable Gaussian on every level, with mirrored borders. weights[k] is the tap k pixels from the middle; the taps
// sum to 256, so the vertical pass fits 16 bits and the result is rounded once.
//
// Level 0 is read from `full`, whose rows are packed, and the others from `coarse`.
#include "kernels/common/team.h"

#if CPU_VARIANT

// Columns that are blurred at a time, so that the vertical sums stay in the first-level cache.
#define BLUR_CHUNK 1024
#define SUMS_AT(pointer) VECTOR_AT(__private, ushort16, pointer)

INLINE ushort16 loadWide(__global const uchar* pixels)
{
    return convert_ushort16(BYTES_AT(pixels));
}

// sums[i] is column left + i, and is filled from -radius to count + radius.
INLINE void blurDown(__global const uchar* source, int stride, Level level, int y, int left, int count,
                     __constant int* weights, int radius, ushort* sums)
{
    int rows[2 * MaxBlurRadius + 1];
    for (int k = -radius; k <= radius; ++k)
        rows[k + radius] = mirrored(y + k, level.height) * stride;

    const int first = max(left - radius, 0);
    const int end = min(left + count + radius, level.width);
    if (end - first >= 16) {
        for (int next = first; next < end; next += 16) {
            const int x = min(next, end - 16);
            ushort16 sum = loadWide(source + rows[radius] + x) * (ushort)weights[0];
            for (int k = 1; k <= radius; ++k)
                sum += (loadWide(source + rows[radius - k] + x) + loadWide(source + rows[radius + k] + x)) *
                       (ushort)weights[k];
            SUMS_AT(sums + x - left) = sum;
        }
    } else {
        for (int x = first; x < end; ++x) {
            int sum = 0;
            for (int k = -radius; k <= radius; ++k)
                sum += source[rows[radius + k] + x] * weights[abs(k)];
            sums[x - left] = sum;
        }
    }
    for (int x = left - radius; x < 0; ++x)
        sums[x - left] = sums[mirrored(x, level.width) - left];
    for (int x = end; x < left + count + radius; ++x)
        sums[x - left] = sums[mirrored(x, level.width) - left];
}

INLINE void blurAcross(const ushort* sums, int count, __constant int* weights, int radius, __global uchar* out)
{
    for (int x = 0; x < count; x += 16) {
        const ushort* middle = sums + x;
        if (radius == 2) {
            // The default, 1 4 6 4 1, fits 16 bits once the common factor of the taps is taken out.
            const ushort16 sum = (SUMS_AT(middle - 2) >> 4) + (SUMS_AT(middle + 2) >> 4) + (SUMS_AT(middle - 1) >> 2) +
                                 (SUMS_AT(middle + 1) >> 2) + (SUMS_AT(middle) >> 3) * (ushort)3 + (ushort)128;
            BYTES_AT(out + x) = convert_uchar16(sum >> 8);
            continue;
        }
        uint16 sum = convert_uint16(SUMS_AT(middle)) * (uint)weights[0] + 32768;
        for (int k = 1; k <= radius; ++k)
            sum += (convert_uint16(SUMS_AT(middle - k)) + convert_uint16(SUMS_AT(middle + k))) * (uint)weights[k];
        BYTES_AT(out + x) = convert_uchar16(sum >> 16);
    }
}

INLINE void blurTile(__global const uchar* source, int stride, Level level, Tile tile, __constant int* weights,
                     int radius, __global uchar* blurred)
{
    ushort padded[BLUR_CHUNK + 64] = {0};
    for (int y = tile.top; y < tile.bottom; ++y) {
        for (int left = 0; left < level.width; left += BLUR_CHUNK) {
            const int count = min(BLUR_CHUNK, level.width - left);
            blurDown(source, stride, level, y, left, count, weights, radius, padded + 16);
            blurAcross(padded + 16, count, weights, radius, blurred + pixelIndex(level, left, y));
        }
    }
}

#endif

KERNEL blur(__global const uchar* full, __global const uchar* coarse, __constant Level* levels, __constant int* weights,
            int radius, __global uchar* planes, int planeOffset)
{
    __global uchar* blurred = planes + planeOffset;
    const int index = teamLevel(levels);
    const Level level = levels[index];
    const Tile tile = levelTile(level);
    __global const uchar* source = index ? coarse + level.offset : full;
    const int stride = index ? level.stride : level.width;

#if CPU_VARIANT
    // A constant radius lets the compiler unroll the default.
    if (radius == 2)
        blurTile(source, stride, level, tile, weights, 2, blurred);
    else
        blurTile(source, stride, level, tile, weights, radius, blurred);
#else
    __local uchar pixels[TILE_HEIGHT + 2 * MaxBlurRadius][TILE_WIDTH + 2 * MaxBlurRadius + 2];
    __local ushort sums[TILE_HEIGHT + 2 * MaxBlurRadius][TILE_WIDTH];
    const Tile halo = {0, 0, tile.right - tile.left + 2 * radius, tile.bottom - tile.top + 2 * radius};
    FOR_TILE (halo, x, y)
        pixels[y][x] = source[mirrored(tile.top + y - radius, level.height) * stride +
                              mirrored(tile.left + x - radius, level.width)];
    TEAM_SYNC();
    const Tile rows = {0, 0, tile.right - tile.left, halo.bottom};
    FOR_TILE (rows, x, y) {
        int sum = pixels[y][x + radius] * weights[0];
        for (int k = 1; k <= radius; ++k)
            sum += (pixels[y][x + radius - k] + pixels[y][x + radius + k]) * weights[k];
        sums[y][x] = sum;
    }
    TEAM_SYNC();
    FOR_TILE (tile, x, y) {
        const int row = y - tile.top + radius;
        const int column = x - tile.left;
        int sum = sums[row][column] * weights[0] + 32768;
        for (int k = 1; k <= radius; ++k)
            sum += (sums[row - k][column] + sums[row + k][column]) * weights[k];
        blurred[pixelIndex(level, x, y)] = sum >> 16;
    }
#endif
}
