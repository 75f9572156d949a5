// What the pipeline computes only when someone looks: gradient pictures and their statistics.
#include "kernels/edges/sobel.h"

// Rounded, in the units of the Canny thresholds, with packed rows.
KERNEL gradientStrengths(__global const uchar* blurred, Level level, int aperture, int l2, __global int* strengths)
{
    const Tile tile = teamTile(level.width, level.height);
    FOR_TILE (tile, x, y)
        strengths[y * level.width + x] = nearest(strengthOf(sobelAt(blurred, level, x, y, aperture), aperture, l2));
}

INLINE int magnitudeAt(__global const uchar* blurred, Level level, int2 at, int aperture, int l2)
{
    const int2 gradient = isInside(level, at.x, at.y) ? sobelAt(blurred, level, at.x, at.y, aperture) : (int2)(0);
    return MAGNITUDE(gradient.x, gradient.y, l2);
}

// Counts the strengths that survive thinning, in GrayLevels bins up to `maximum`, on every `rowStep`-th row.
KERNEL countRidges(__global const uchar* blurred, Level level, int aperture, int l2, float maximum, int rowStep,
                   __global int* histogram)
{
    __local int counts[GrayLevels];
    FOR_LANES (i, GrayLevels)
        counts[i] = 0;
    TEAM_SYNC();
    const Tile tile = teamTile(level.width, (level.height + rowStep - 1) / rowStep);
    FOR_TILE (tile, x, row) {
        const int2 at = (int2)(x, row * rowStep);
        const int2 gradient = sobelAt(blurred, level, at.x, at.y, aperture);
        const int2 step = thinningStep(gradient);
        if (survivesThinning(MAGNITUDE(gradient.x, gradient.y, l2),
                             magnitudeAt(blurred, level, at - step, aperture, l2),
                             magnitudeAt(blurred, level, at + step, aperture, l2), step))
            TEAM_ADD(&counts[min((int)(strengthOf(gradient, aperture, l2) * GrayLevels / maximum), GrayLevels - 1)], 1);
    }
    TEAM_SYNC();
    FOR_LANES (i, GrayLevels) {
        if (counts[i])
            atomic_add(&histogram[i], counts[i] * rowStep);
    }
}
