// The CPU variant of edges/canny.cl: vectors of 16 pixels, and hysteresis as a flood fill that turns weak pixels
// strong. Each tile floods itself; link() then floods on from the seams between tiles.
#pragma once

// Columns handled at a time, so that three rows of gradients stay in the first-level cache.
#define CHUNK 496
// A row holds the column before the chunk first, and is written in whole vectors.
#define ROW_SIZE (CHUNK + 32)

typedef struct {
    int magnitudes[ROW_SIZE];
    short dx[ROW_SIZE];
    short dy[ROW_SIZE];
} GradientRow;

INLINE short16 loadShorts(__global const uchar* pixels)
{
    return convert_short16(BYTES_AT(pixels));
}

// The vectors may take in spare elements beyond the row's ends; gradientRow() mends those columns.
INLINE void sobel3Vector(__global const uchar* above, __global const uchar* row, __global const uchar* below, int16* dx,
                         int16* dy)
{
    const short16 falling = loadShorts(below + 1) - loadShorts(above - 1);
    const short16 rising = loadShorts(above + 1) - loadShorts(below - 1);
    const short16 across = loadShorts(row + 1) - loadShorts(row - 1);
    const short16 down = loadShorts(below) - loadShorts(above);
    *dx = convert_int16(falling + rising + across + across);
    *dy = convert_int16(falling - rising + down + down);
}

CALLED void wideSobelVector(__global const uchar* blurred, Level level, int x, int y, int radius, int16* dx, int16* dy)
{
    *dx = 0;
    *dy = 0;
#pragma unroll 1
    for (int j = -radius; j <= radius; ++j) {
        __global const uchar* row = blurred + pixelIndex(level, x, clamp(y + j, 0, level.height - 1));
        short16 smooth = loadShorts(row) * (short)smoothTaps[radius - 1][0];
        short16 slope = 0;
#pragma unroll 1
        for (int i = 1; i <= radius; ++i) {
            smooth += (loadShorts(row + i) + loadShorts(row - i)) * (short)smoothTaps[radius - 1][i];
            slope += (loadShorts(row + i) - loadShorts(row - i)) * (short)slopeTaps[radius - 1][i];
        }
        *dx += convert_int16(slope) * smoothTaps[radius - 1][abs(j)];
        *dy += convert_int16(j < 0 ? -smooth : smooth) * slopeTaps[radius - 1][abs(j)];
    }
    if (radius == 3) {
        *dx = SIXTEENTH(*dx);
        *dy = SIXTEENTH(*dy);
    }
}

CALLED void mendColumn(__global const uchar* blurred, struct Chroma chroma, Level level, int x, int y, int aperture,
                       int l2, int slot, GradientRow* out)
{
    const int2 gradient = isInside(level, x, y) ? colourSobelAt(blurred, chroma, level, x, y, aperture) : (int2)(0);
    out->dx[slot] = gradient.x;
    out->dy[slot] = gradient.y;
    out->magnitudes[slot] = MAGNITUDE(gradient.x, gradient.y, l2);
}

// Fills slots 0 to count + 1 with columns left - 1 to left + count.
INLINE void gradientRow(__global const uchar* blurred, struct Chroma chroma, Level level, int left, int count, int y,
                        int aperture, int l2, GradientRow* out)
{
    if (y < 0 || y >= level.height) {
        for (int slot = 0; slot < count + 2; slot += 16)
            vstore16((int16)(0), 0, out->magnitudes + slot);
        return;
    }
    __global const uchar* row = blurred + pixelIndex(level, left - 1, y);
    __global const uchar* above = y > 0 ? row - level.stride : row;
    __global const uchar* below = y + 1 < level.height ? row + level.stride : row;
    for (int slot = 0; slot < count + 2; slot += 16) {
        int16 dx;
        int16 dy;
        if (aperture == 3)
            sobel3Vector(above + slot, row + slot, below + slot, &dx, &dy);
        else
            wideSobelVector(blurred, level, left - 1 + slot, y, aperture / 2, &dx, &dy);
        const int16 grayX = dx;
        const int16 grayY = dy;
        int16 square = dx * dx + dy * dy;
        square = square > chroma.minSquare ? square : chroma.minSquare;
        for (int offset = chroma.offset; offset > 0 && offset <= 2 * chroma.offset; offset += chroma.offset) {
            int16 chromaX;
            int16 chromaY;
            if (aperture == 3)
                sobel3Vector(above + offset + slot, row + offset + slot, below + offset + slot, &chromaX, &chromaY);
            else
                wideSobelVector(blurred + offset, level, left - 1 + slot, y, aperture / 2, &chromaX, &chromaY);
            PREFER_CHROMA(int16, dx, dy, square, grayX, grayY, chromaX, chromaY);
        }
        VECTOR_AT(__private, short16, out->dx + slot) = convert_short16(dx);
        VECTOR_AT(__private, short16, out->dy + slot) = convert_short16(dy);
        vstore16(MAGNITUDE(dx, dy, l2), 0, out->magnitudes + slot);
    }
    for (int x = left - 1; x < min(aperture / 2, left + count + 1); ++x)
        mendColumn(blurred, chroma, level, x, y, aperture, l2, x - left + 1, out);
    for (int x = max(level.width - aperture / 2, left - 1); x <= left + count; ++x)
        mendColumn(blurred, chroma, level, x, y, aperture, l2, x - left + 1, out);
}

INLINE void thinRow(const GradientRow* above, const GradientRow* row, const GradientRow* below, int count, int left,
                    bool isLocal, __global const int2* limits, __global uchar* out)
{
    for (int x = 0; x < count; x += 16) {
        const int2 limit = limits[isLocal ? (left + x) / ThresholdCell : 0];
        const int16 magnitude = vload16(0, row->magnitudes + x + 1);
        const int16 candidate = (magnitude > limit.x) & (LANE_NUMBERS < count - x);
        if (!anyByte(convert_uchar16(candidate))) {
            BYTES_AT(out + x) = NoEdge;
            continue;
        }
        const int16 dx = convert_int16(VECTOR_AT(__private, short16, row->dx + x + 1));
        const int16 dy = convert_int16(VECTOR_AT(__private, short16, row->dy + x + 1));
        const int16 horizontal = IS_HORIZONTAL(dx, dy);
        const int16 vertical = IS_VERTICAL(dx, dy);
        const int16 rising = (dx ^ dy) < 0;
        const int* up = above->magnitudes + x;
        const int* down = below->magnitudes + x;
        const int16 first = horizontal ? vload16(0, row->magnitudes + x)
                            : vertical ? vload16(0, up + 1)
                            : rising   ? vload16(0, up + 2)
                                       : vload16(0, up);
        const int16 second = horizontal ? vload16(0, row->magnitudes + x + 2)
                             : vertical ? vload16(0, down + 1)
                             : rising   ? vload16(0, down)
                                        : vload16(0, down + 2);
        // As survivesThinning(); a true vector comparison is -1.
        const int16 ridge = candidate & (magnitude > first) & (magnitude - (horizontal | vertical) > second);
        BYTES_AT(out + x) = convert_uchar16(ridge & (magnitude > limit.y ? (int16)(StrongEdge) : (int16)(WeakEdge)));
    }
}

// Turns `pixel` and every weak pixel connected to it strong, within the indices from `begin` up to `end`. Each pixel is
// pushed once, so `stack` needs no more room than that range.
CALLED void flood(__global uchar* classes, int stride, int begin, int end, int pixel, __global int* stack)
{
    int depth = 0;
    classes[pixel] = StrongEdge;
    for (;;) {
        for (int middle = pixel - stride; middle <= pixel + stride; middle += stride) {
            if (middle < begin || middle >= end)
                continue;
            for (int next = max(middle - 1, begin); next <= middle + 1; ++next) {
                if (classes[next] == WeakEdge) {
                    classes[next] = StrongEdge;
                    stack[depth++] = next;
                }
            }
        }
        if (depth == 0)
            return;
        pixel = stack[--depth];
    }
}

// Floods from the weak pixels of row y that touch a strong one in the rows from `top` up to `bottom`.
INLINE void floodRow(__global uchar* classes, Level level, int y, int top, int bottom, __global int* stacks)
{
    const int begin = pixelIndex(level, 0, top);
    for (int x = 0; x < level.width; x += 16) {
        const int pixel = pixelIndex(level, x, y);
        const uchar16 weak = BYTES_AT(classes + pixel) & (uchar)WeakEdge;
        if (!anyByte(weak))
            continue;
        uchar16 around = 0;
        for (int row = max(y - 1, top); row < min(y + 2, bottom); ++row) {
            __global const uchar* middle = classes + pixelIndex(level, x, row);
            around |= BYTES_AT(middle - 1) | BYTES_AT(middle) | BYTES_AT(middle + 1);
        }
        for (uint bits = byteBits(weak >> 1 & around); bits; bits &= bits - 1) {
            if (classes[pixel + lowestBit(bits)] == WeakEdge)
                flood(classes, level.stride, begin, pixelIndex(level, 0, bottom), pixel + lowestBit(bits),
                      stacks + begin);
        }
    }
}

KERNEL classify(__global const uchar* blurred, struct Chroma chroma, __constant Level* levels, int aperture, int l2,
                int isLocal, __global const int2* limits, __global uchar* classes, __global int* stacks)
{
    const int index = teamLevel(levels);
    const Level level = levels[index];
    const Tile tile = levelTile(level);
    GradientRow rows[3];
    for (int left = 0; left < level.width; left += CHUNK) {
        const int count = min(CHUNK, level.width - left);
        for (int y = tile.top - 1; y <= tile.bottom; ++y) {
            GradientRow* newest = &rows[(y + 3) % 3];
            gradientRow(blurred, chroma, level, left, count, y, aperture, l2, newest);
            if (y > tile.top)
                thinRow(&rows[(y + 1) % 3], &rows[(y + 2) % 3], newest, count, left, isLocal,
                        limits + (isLocal ? thresholdCell(level, 0, y - 1) : 0),
                        classes + pixelIndex(level, left, y - 1));
        }
    }
    for (int y = tile.top; y < tile.bottom; ++y)
        floodRow(classes, level, y, tile.top, tile.bottom, stacks);
}

// A work-item for each level.
KERNEL link(__constant Level* levels, __global uchar* classes, __global int* stacks)
{
    const Level level = levels[TEAM];
    for (int seam = TILE_HEIGHT; seam < level.height; seam += TILE_HEIGHT) {
        floodRow(classes, level, seam - 1, 0, level.height, stacks);
        floodRow(classes, level, seam, 0, level.height, stacks);
    }
}
