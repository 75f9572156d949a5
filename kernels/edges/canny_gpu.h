// The GPU variant of edges/canny.cl: thinning in local memory, hysteresis as connected components.
#pragma once

KERNEL classify(__global const uchar* blurred, struct Chroma chroma, __constant Level* levels, int aperture, int l2,
                int isLocal, __global const int2* limits, __global uchar* classes, __global int* parents)
{
    // With a border of one pixel. Each entry is the magnitude times 4 plus the sector of the gradient.
    __local int gradients[TILE_HEIGHT + 2][TILE_WIDTH + 2];
    const int index = teamLevel(levels);
    const Level level = levels[index];
    const Tile tile = levelTile(level);
    FOR_LANES (i, (TILE_HEIGHT + 2) * (TILE_WIDTH + 2)) {
        const int row = i / (TILE_WIDTH + 2);
        const int column = i % (TILE_WIDTH + 2);
        const int x = tile.left + column - 1;
        const int y = tile.top + row - 1;
        const int2 gradient = isInside(level, x, y) ? colourSobelAt(blurred, chroma, level, x, y, aperture) : (int2)(0);
        const int2 step = thinningStep(gradient);
        gradients[row][column] = MAGNITUDE(gradient.x, gradient.y, l2) << 2 | (step.y ? step.x + 1 : 3);
    }
    TEAM_SYNC();

    FOR_TILE (tile, x, y) {
        const int row = y - tile.top + 1;
        const int column = x - tile.left + 1;
        const int2 limit = limits[isLocal ? thresholdCell(level, x, y) : 0];
        const int magnitude = gradients[row][column] >> 2;
        const int sector = gradients[row][column] & 3;
        const int2 step = sector == 3 ? (int2)(1, 0) : (int2)(sector - 1, 1);
        const bool isRidge =
            magnitude > limit.x && survivesThinning(magnitude, gradients[row - step.y][column - step.x] >> 2,
                                                    gradients[row + step.y][column + step.x] >> 2, step);
        const int pixel = pixelIndex(level, x, y);
        classes[pixel] = !isRidge ? NoEdge : magnitude > limit.y ? StrongEdge : WeakEdge;
        if (isRidge && magnitude <= limit.y)
            parents[pixel] = pixel;
    }
}

// Weak pixels are few, so the team gathers them first and then has all its lanes busy.
KERNEL link(__constant Level* levels, __global const uchar* classes, __global int* parents)
{
    __local int queue[TILE_WIDTH * TILE_HEIGHT];
    __local int queued;
    if (LANE == 0)
        queued = 0;
    TEAM_SYNC();
    const Level level = levels[teamLevel(levels)];
    const Tile tile = levelTile(level);
    FOR_TILE (tile, x, y) {
        if (classes[pixelIndex(level, x, y)] == WeakEdge)
            queue[atomic_inc(&queued)] = pixelIndex(level, x, y);
    }
    TEAM_SYNC();

    // Four tasks a pixel, each for a pair of opposite neighbours. Of two weak pixels, the later one links.
    FOR_LANES (task, 4 * queued) {
        const int pixel = queue[task >> 2];
        const int step = (task & 3) == 3 ? 1 : level.stride + (task & 3) - 1;
        const uchar before = classes[pixel - step];
        if (before == StrongEdge || classes[pixel + step] == StrongEdge)
            unite(parents, pixel, STRONG_ROOT);
        if (before == WeakEdge)
            unite(parents, pixel, pixel - step);
    }
}
