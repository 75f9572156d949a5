// Histogram equalisation, global and contrast-limited (CLAHE), on pictures with packed rows.
#include "kernels/common/quotient.h"

// Each team counts its tile in local memory and merges once. The histogram must start at zero.
KERNEL countLevels(__global const uchar* gray, int width, int height, __global int* histogram)
{
    __local int counts[GrayLevels];
    FOR_LANES (i, GrayLevels)
        counts[i] = 0;
    TEAM_SYNC();
    const Tile tile = teamTile(width, height);
    FOR_TILE (tile, x, y)
        TEAM_ADD(&counts[gray[y * width + x]], 1);
    TEAM_SYNC();
    FOR_LANES (i, GrayLevels) {
        if (counts[i])
            atomic_add(&histogram[i], counts[i]);
    }
}

// One team.
KERNEL makeTable(__global const int* histogram, int area, __global uchar* table)
{
    int darkest = 0;
    while (histogram[darkest] == 0)
        ++darkest;
    const int others = area - histogram[darkest];
    FOR_LANES (level, GrayLevels) {
        int below = 0;
        for (int i = darkest + 1; i <= level; ++i)
            below += histogram[i];
        table[level] = others ? min(255, nearest((float)below * roundedQuotient(255.0f, others))) : level;
    }
}

KERNEL applyTable(__global const uchar* gray, int width, int height, __global const uchar* table, __global uchar* out)
{
    const Tile tile = teamTile(width, height);
    FOR_TILE (tile, x, y)
        out[y * width + x] = table[gray[y * width + x]];
}

// A team for each of the cells x cells areas, which may reach past the picture.
KERNEL makeClaheTables(__global const uchar* gray, int width, int height, int cells, int2 cellSize, int limit,
                       __global uchar* tables)
{
    __local int counts[GrayLevels];
    FOR_LANES (i, GrayLevels)
        counts[i] = 0;
    TEAM_SYNC();
    const int2 corner = (int2)(TEAM % cells, TEAM / cells) * cellSize;
    const Tile cell = {corner.x, corner.y, corner.x + cellSize.x, corner.y + cellSize.y};
    FOR_TILE (cell, x, y)
        TEAM_ADD(&counts[gray[mirrored(y, height) * width + mirrored(x, width)]], 1);
    TEAM_SYNC();

    int excess = 0;
    for (int i = 0; i < GrayLevels; ++i)
        excess += max(counts[i] - limit, 0);
    // The excess is shared evenly, and its remainder goes to evenly spaced levels.
    const int remainder = excess % GrayLevels;
    const int spacing = remainder ? GrayLevels / remainder : 1;
    const float scale = roundedQuotient(255.0f, cellSize.x * cellSize.y);
    FOR_LANES (level, GrayLevels) {
        int below = (level + 1) * (excess / GrayLevels) + min(remainder, level / spacing + 1);
        for (int i = 0; i <= level; ++i)
            below += min(counts[i], limit);
        tables[TEAM * GrayLevels + level] = min(255, nearest((float)below * scale));
    }
}

KERNEL applyClaheTables(__global const uchar* gray, int width, int height, int cells, int2 cellSize,
                        __global const uchar* tables, __global uchar* out)
{
    const Tile tile = teamTile(width, height);
    const float2 perPixel = (float2)(roundedQuotient(1.0f, cellSize.x), roundedQuotient(1.0f, cellSize.y));
    FOR_TILE (tile, x, y) {
        const float2 position = (float2)(x, y) * perPixel - 0.5f;
        const int2 before = convert_int2(position + 1.0f) - 1;
        const float2 weight = position - convert_float2(before);
        const int2 first = max(before, (int2)(0));
        const int2 second = min(before + 1, (int2)(cells - 1));
        __global const uchar* upper = tables + first.y * cells * GrayLevels + gray[y * width + x];
        __global const uchar* lower = upper + (second.y - first.y) * cells * GrayLevels;
        const float2 left = (float2)(upper[first.x * GrayLevels], lower[first.x * GrayLevels]);
        const float2 right = (float2)(upper[second.x * GrayLevels], lower[second.x * GrayLevels]);
        const float2 rows = left * (1.0f - weight.x) + right * weight.x;
        out[y * width + x] = nearest(rows.x * (1.0f - weight.y) + rows.y * weight.y);
    }
}
