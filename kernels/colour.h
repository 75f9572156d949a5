// Reads the pixels of an uploaded frame, whose layouts core/frame.h describes.
#include "team.h"

typedef struct FrameFormat FrameFormat;

INLINE int clampByte(int value)
{
    return value < 0 ? 0 : value > 255 ? 255 : value;
}

INLINE int fullRangeLuma(int luma, int fullRange)
{
    return fullRange ? luma : clampByte((76309 * (luma - 16) + 32768) >> 16);
}

// What U and V add to red, green and blue.
INLINE int3 chromaShift(int u, int v, FrameFormat format)
{
    // Red from V, green from U, green from V and blue from U, times 4096.
    const int4 full = format.bt709 ? (int4)(6450, -767, -1917, 7601) : (int4)(5743, -1410, -2925, 7258);
    const int4 weights = format.fullRange ? full : full * 255 / 224;
    u -= 128;
    v -= 128;
    return ((int3)(weights.x * v, weights.y * u + weights.z * v, weights.w * u) + 2048) >> 12;
}

INLINE int3 frameRgb(__global const uchar* pixels, FrameFormat format, int x, int y)
{
    const int index = y * format.width + x;
    if (format.format == FormatBgrx) {
        const uchar4 bgrx = ((__global const uchar4*)pixels)[index];
        return (int3)(bgrx.z, bgrx.y, bgrx.x);
    }
    if (format.format == FormatGray)
        return (int3)(pixels[index]);

    const int chromaWidth = (format.width + 1) / 2;
    const int u = format.width * format.height + (y >> 1) * chromaWidth + (x >> 1);
    const int v = u + chromaWidth * ((format.height + 1) / 2);
    const int3 rgb = fullRangeLuma(pixels[index], format.fullRange) + chromaShift(pixels[u], pixels[v], format);
    return (int3)(clampByte(rgb.x), clampByte(rgb.y), clampByte(rgb.z));
}
