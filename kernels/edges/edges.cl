// The final edges of every level, in three forms.
//
// `edges` is a map of 0 and 255.
//
// `points` lists them as x | y << 16. A level's list starts at its offset and has room for every pixel, and an edge's
// place in `points` is its number. A team reserves its part with one atomic, so the numbers vary from run to run.
//
// `bits` lets a run along a row or a column be read in two loads. Pixel (x, y) is bit x % 32 of word x / 32 * height +
// y from the level's rowBits, and bit y % 32 of word y / 32 * width + x from its columnBits, so the runs that cross an
// outline lie side by side. The edges of a row word are numbered in order, starting with the matching word from
// firstEdges.
#include "kernels/edges/hysteresis.h"

INLINE int rowWord(Level level, int x, int y)
{
    return x / 32 * level.height + y;
}

// With `input`, level 0 takes the non-zero pixels of `gray`, whose rows are packed, instead of Canny's.
// With `masked`, only pixels that are non-zero in `mask` are kept. `counts` must start at zero.
KERNEL collect(__constant Level* levels, __global const uchar* classes, __global int* parents, int input,
               __global const uchar* gray, int masked, __global const uchar* mask, __global uchar* edges,
               __global uint* points, __global uint* bits, __global int* counts)
{
    const int index = teamLevel(levels);
    const Level level = levels[index];
    const Tile tile = levelTile(level);
    const bool fromInput = input && index == 0;
    __global uint* columns = bits + level.columnBits + tile.top / 32 * level.width;

#if CPU_VARIANT
    int count = 0;
    for (int y = tile.top; y < tile.bottom; ++y) {
        const int row = pixelIndex(level, 0, y);
        for (int x = 0; fromInput && x < level.width; ++x)
            edges[row + x] = gray[y * level.width + x] ? 255 : 0;
        for (int x = 0; x < level.width; x += 32) {
            uint word = 0;
            for (int part = 0; part < 32 && x + part < level.width; part += 16) {
                const int pixel = row + x + part;
                uchar16 kept = fromInput ? BYTES_AT(edges + pixel)
                                         : as_uchar16(BYTES_AT(classes + pixel) == (uchar16)(StrongEdge));
                if (masked)
                    kept &= BYTES_AT(mask + pixel);
                BYTES_AT(edges + pixel) = kept;
                word |= byteBits(kept) << part;
            }
            bits[level.rowBits + rowWord(level, x, y)] = word;
            count += popcount(word);
        }
    }
    for (int x = 0; x < level.width; ++x)
        columns[x] = 0;
    int number = level.offset + atomic_add(&counts[index], count);
    for (int left = 0; left < level.width; left += 32) {
        for (int y = tile.top; y < tile.bottom; ++y) {
            bits[level.firstEdges + rowWord(level, left, y)] = number;
            for (uint word = bits[level.rowBits + rowWord(level, left, y)]; word; word &= word - 1) {
                points[number++] = (left + lowestBit(word)) | y << 16;
                columns[left + lowestBit(word)] |= 1u << (y - tile.top);
            }
        }
    }
#else
    enum { Words = TILE_WIDTH / 32 * TILE_HEIGHT };
    __local uint rowWords[Words];
    __local uint columnWords[TILE_WIDTH];
    __local int firsts[Words];
    FOR_LANES (i, Words)
        rowWords[i] = 0;
    FOR_LANES (i, TILE_WIDTH)
        columnWords[i] = 0;
    TEAM_SYNC();
    FOR_TILE (tile, x, y) {
        const int pixel = pixelIndex(level, x, y);
        bool kept = !masked || mask[pixel];
        if (fromInput)
            kept = kept && gray[y * level.width + x];
        else if (classes[pixel] != StrongEdge)
            kept = kept && classes[pixel] == WeakEdge && findRoot(parents, pixel) == STRONG_ROOT;
        edges[pixel] = kept ? 255 : 0;
        if (kept) {
            atomic_or(&rowWords[(x - tile.left) / 32 * TILE_HEIGHT + y - tile.top], 1u << x % 32);
            atomic_or(&columnWords[x - tile.left], 1u << (y - tile.top));
        }
    }
    TEAM_SYNC();
    __local int reserved;
    FOR_LANES (i, Words) {
        int before = 0;
        for (int other = 0; other < Words; ++other)
            before += other < i ? popcount(rowWords[other]) : 0;
        firsts[i] = before;
        if (i == Words - 1)
            reserved = level.offset + atomic_add(&counts[index], before + (int)popcount(rowWords[i]));
    }
    // A tile is as high as half a word.
    FOR_LANES (i, tile.right - tile.left)
        ((__global ushort*)(columns + tile.left + i))[tile.top / TILE_HEIGHT % 2] = columnWords[i];
    TEAM_SYNC();
    FOR_TILE (tile, x, y) {
        const int i = (x - tile.left) / 32 * TILE_HEIGHT + y - tile.top;
        if (x % 32 == 0) {
            bits[level.rowBits + rowWord(level, x, y)] = rowWords[i];
            bits[level.firstEdges + rowWord(level, x, y)] = reserved + firsts[i];
        }
        if (rowWords[i] >> x % 32 & 1)
            points[reserved + firsts[i] + popcount(rowWords[i] & ((1u << x % 32) - 1))] = x | y << 16;
    }
#endif
}
