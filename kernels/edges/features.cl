// Measures each edge pixel: see common/features.h.
#include "kernels/common/features.h"
#include "kernels/common/wide.h"
#include "kernels/edges/sobel.h"

// An edge given as input gets a normal from those within this many pixels, if their scatter along it exceeds that
// across it by this share of both.
#define NEIGHBOUR_RADIUS 3
#define MIN_ELONGATION (1.0f / 3)

typedef struct {
    Ints x;
    Ints y;
} Gradients;

#if CPU_VARIANT

// The three pixels round each of these in its row, with the borders replicated.
INLINE void loadNeighbours(__global const uchar* blurred, Level level, Ints offsets, Ints x, Ints y, Ints* left,
                           Ints* middle, Ints* right)
{
    int pixels[WIDTH];
    int fours[WIDTH];
    STORE(pixels, offsets + level.offset + y * level.stride + x - 1);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
        fours[i] = as_int(vload4(0, blurred + pixels[i]));
    const Ints packed = LOAD(fours);
    *middle = packed >> 8 & 255;
    *left = x > 0 ? packed & 255 : *middle;
    *right = x + 1 < level.width ? packed >> 16 & 255 : *middle;
}

#endif

// Each in the plane that starts at its offset.
CALLED Gradients gradientsAt(__global const uchar* blurred, Level level, Ints offsets, Ints x, Ints y, int aperture)
{
#if CPU_VARIANT
    if (aperture == 3) {
        Ints left[3], middle[3], right[3];
        loadNeighbours(blurred, level, offsets, x, GREATER(y - 1, 0), &left[0], &middle[0], &right[0]);
        loadNeighbours(blurred, level, offsets, x, y, &left[1], &middle[1], &right[1]);
        loadNeighbours(blurred, level, offsets, x, LESSER(y + 1, level.height - 1), &left[2], &middle[2], &right[2]);
        const Ints falling = right[2] - left[0];
        const Ints rising = right[0] - left[2];
        return (Gradients){falling + rising + 2 * (right[1] - left[1]), falling - rising + 2 * (middle[2] - middle[0])};
    }
#endif
    int xs[WIDTH], ys[WIDTH], planes[WIDTH];
    STORE(planes, offsets);
    STORE(xs, x);
    STORE(ys, y);
#pragma unroll 1
    for (int i = 0; i < WIDTH; ++i) {
        const int2 gradient = sobelAt(blurred + planes[i], level, xs[i], ys[i], aperture);
        xs[i] = gradient.x;
        ys[i] = gradient.y;
    }
    return (Gradients){LOAD(xs), LOAD(ys)};
}

// As colourSobelAt(). `offsets` become those of the planes that were taken.
INLINE Gradients colourGradientsAt(__global const uchar* blurred, struct Chroma chroma, Level level, Ints x, Ints y,
                                   int aperture, Ints* offsets)
{
    Gradients gray = {0, 0};
    Gradients best = {0, 0};
    Ints square = 0;
#pragma unroll 1
    for (int plane = 0; plane < (chroma.offset ? 3 : 1); ++plane) {
        const Gradients next = gradientsAt(blurred, level, (Ints)(plane * chroma.offset), x, y, aperture);
        const Ints before = square;
        gray = plane ? gray : next;
        PREFER_CHROMA(Ints, best.x, best.y, square, gray.x, gray.y, next.x, next.y);
        *offsets = square > before ? plane * chroma.offset : *offsets;
        square = GREATER(square, chroma.minSquare);
    }
    return best;
}

INLINE Floats lengthsOf(Gradients gradients)
{
    return sqrt(toFloats(gradients.x * gradients.x + gradients.y * gradients.y));
}

// Whether the pixel is the extreme of the three along its edge, although its normal is well off the axis.
INLINE Ints areOnDots(__global const uchar* blurred, Level level, Ints offsets, Ints x, Ints y, Ints isAcrossX,
                      Floats turn)
{
    const Ints hasRoom = isAcrossX ? (y > 0) & (y + 1 < level.height) : (x > 0) & (x + 1 < level.width);
    const Ints step = hasRoom ? (isAcrossX ? level.stride : 1) : 0;
    const Ints pixel = offsets + level.offset + y * level.stride + x;
    const Ints own = bytesAt(blurred, pixel);
    return hasRoom & (turn > LINE_VOTE_TURN) & (turn < MAX_TURN) &
           ((bytesAt(blurred, pixel - step) - own) * (bytesAt(blurred, pixel + step) - own) >= 0);
}

// The peak of a parabola through the gradient's length at three pixels along the axis nearest to the normal.
INLINE Ints measureSteps(__global const uchar* blurred, struct Chroma chroma, Level level, Ints x, Ints y, int aperture,
                         float stepGain)
{
    Ints plane = 0;
    const Gradients gradient = colourGradientsAt(blurred, chroma, level, x, y, aperture, &plane);
    const Floats middle = lengthsOf(gradient);
    const Floats normalX = toFloats(gradient.x) * (1.0f / middle);
    const Floats normalY = toFloats(gradient.y) * (1.0f / middle);
    const Ints isAcrossX = ABSOLUTE(gradient.x) > ABSOLUTE(gradient.y);
    const Ints hasRoom = isAcrossX ? (x > 0) & (x + 1 < level.width) : (y > 0) & (y + 1 < level.height);
    const Ints stepX = hasRoom & isAcrossX ? 1 : 0;
    const Ints stepY = hasRoom & !isAcrossX ? 1 : 0;

    const Floats first = lengthsOf(gradientsAt(blurred, level, plane, x - stepX, y - stepY, aperture));
    const Floats second = lengthsOf(gradientsAt(blurred, level, plane, x + stepX, y + stepY, aperture));
    const Floats bend = 2.0f * middle - first - second;
    const Floats slope = 0.5f * (second - first);
    const Floats shift = bend > magnitudes(slope) ? slope / bend : slope > 0 ? 1.0f : slope < 0 ? -1.0f : 0.0f;
    const Floats offset = shift * (isAcrossX ? normalX : normalY);
    const Ints height = nearestInts(0.5f * middle / stepGain);
    const Ints isOnDot = areOnDots(blurred, level, plane, x, y, isAcrossX, magnitudes(isAcrossX ? normalY : normalX));
    return (nearestInts(normalX * NormalScale) & 255) | (nearestInts(normalY * NormalScale) & 255) << 8 |
           (nearestInts(offset * OffsetScale) & 255) << 16 | LESSER(height, 127) << 24 | (isOnDot ? INT_MIN : 0);
}

// For edges given as input: the normal of the line that best fits the edge pixels nearby. Its sign means nothing.
INLINE char4 measureNeighbours(__global const uchar* edges, Level level, int2 at)
{
    int count = 0;
    int2 sum = 0;
    int3 products = 0;
#pragma unroll 1
    for (int j = -NEIGHBOUR_RADIUS; j <= NEIGHBOUR_RADIUS; ++j) {
#pragma unroll 1
        for (int i = -NEIGHBOUR_RADIUS; i <= NEIGHBOUR_RADIUS; ++i) {
            if (i * i + j * j < (NEIGHBOUR_RADIUS + 1) * (NEIGHBOUR_RADIUS + 1) &&
                isInside(level, at.x + i, at.y + j) && edges[pixelIndex(level, at.x + i, at.y + j)]) {
                ++count;
                sum += (int2)(i, j);
                products += (int3)(i * i, i * j, j * j);
            }
        }
    }
    const int3 spread = products * count - (int3)(sum.x * sum.x, sum.x * sum.y, sum.y * sum.y);
    const float2 doubled = (float2)(spread.z - spread.x, -2 * spread.y);
    const float elongation = sqrt(dot2(doubled, doubled));
    if (count < 3 || elongation < MIN_ELONGATION * (spread.x + spread.z))
        return (char4)(0, 0, 0, 127);
    const float2 normal =
        doubled.x >= 0 ? (float2)(elongation + doubled.x, doubled.y) : (float2)(doubled.y, elongation - doubled.x);
    const float2 scaled = normal * (NormalScale / sqrt(dot2(normal, normal)));
    return (char4)(nearest(scaled.x), nearest(scaled.y), 0, 127);
}

KERNEL describe(__global const uchar* blurred, struct Chroma chroma, __global const uchar* edges,
                __constant Level* levels, int levelCount, __global const int* points, __global const int* counts,
                int input, int aperture, float stepGain, __global int* features)
{
    const Level full = levels[0];
    FOR_LIST (i, input ? counts[0] : 0)
        features[full.offset + i] = as_int(measureNeighbours(edges, full, unpackPoint(points[full.offset + i])));

    FOR_LIST (run, edgeRunCount(counts + input, levelCount - input, WIDTH)) {
        const int2 start = edgeRunAt(counts + input, run, WIDTH);
        const int index = input + start.x, first = start.y;
        const Level level = levels[index];
        const Ints at = first + WIDE_NUMBERS < counts[index] ? LOAD(points + level.offset + first) : 0;
        STORE(features + level.offset + first,
              measureSteps(blurred, chroma, level, at & 0xffff, at >> 16, aperture, stepGain));
    }
}
