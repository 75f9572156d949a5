// Frame to one channel, with packed rows. Each common case has a loop of its own, which a CPU compiler can vectorise.
#include "kernels/common/colour.h"

INLINE int3 frameRgb(__global const uchar* pixels, FrameFormat format, int x, int y)
{
    const int index = y * format.width + x;
    if (format.format == FormatBgrx) {
        const uchar4 bgrx = ((__global const uchar4*)pixels)[index];
        return (int3)(bgrx.z, bgrx.y, bgrx.x);
    }
    if (format.format == FormatGray)
        return (int3)(pixels[index]);

    const int chroma = y / 2 * chromaPlane(format, 0).width + x / 2;
    const int luma = FULL_RANGE_LUMA(pixels[index], format);
    const int u = pixels[chromaPlane(format, 0).offset + chroma];
    const int v = pixels[chromaPlane(format, 1).offset + chroma];
    const ChromaWeights weights = chromaWeights(format);
    return (int3)(PRIMARY(luma, u, v, weights.red), PRIMARY(luma, u, v, weights.green),
                  PRIMARY(luma, u, v, weights.blue));
}

INLINE int luminance(int red, int green, int blue)
{
    return (9798 * red + 19235 * green + 3735 * blue + 16384) >> 15;
}

INLINE int channelOf(int3 rgb, int channel)
{
    if (channel != ChannelSaturation)
        return channel == ChannelRed ? rgb.x : channel == ChannelGreen ? rgb.y : rgb.z;
    const int maximum = max(rgb.x, max(rgb.y, rgb.z));
    const int minimum = min(rgb.x, min(rgb.y, rgb.z));
    return maximum ? (255 * (maximum - minimum) + maximum / 2) / maximum : 0;
}

KERNEL toGray(__global const uchar* restrict pixels, FrameFormat format, int channel, __global uchar* restrict gray)
{
    const Tile tile = teamTile(format.width, format.height);
    if (channel == ChannelMask) {
        FOR_TILE (tile, x, y)
            gray[y * format.width + x] = pixels[y * format.width + x] ? 255 : 0;
    } else if (channel >= ChannelCb && format.format == FormatYuv420) {
        const struct PlaneLayout plane = chromaPlane(format, channel - ChannelCb);
        FOR_TILE (tile, x, y)
            gray[y * format.width + x] = pixels[plane.offset + (y >> 1) * plane.width + (x >> 1)];
    } else if (channel >= ChannelCb) {
        // BT.601 in 256ths, for blue, green and red.
        const int3 weights = channel == ChannelCb ? (int3)(127, -84, -43) : (int3)(-21, -106, 127);
        FOR_TILE (tile, x, y) {
            const int bgrx = ((__global const int*)pixels)[y * format.width + x];
            gray[y * format.width + x] =
                128 +
                ((weights.x * (bgrx & 255) + weights.y * (bgrx >> 8 & 255) + weights.z * (bgrx >> 16 & 255) + 128) >>
                 8);
        }
    } else if (channel != ChannelGray) {
        FOR_TILE (tile, x, y)
            gray[y * format.width + x] = channelOf(frameRgb(pixels, format, x, y), channel);
    } else if (format.format == FormatBgrx) {
        FOR_TILE (tile, x, y) {
            const uint bgrx = ((__global const uint*)pixels)[y * format.width + x];
            gray[y * format.width + x] = luminance(bgrx >> 16 & 255, bgrx >> 8 & 255, bgrx & 255);
        }
    } else {
        FOR_TILE (tile, x, y)
            gray[y * format.width + x] = FULL_RANGE_LUMA(pixels[y * format.width + x], format);
    }
}
