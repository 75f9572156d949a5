// Writes the verifier's inputs for each fit or line, to train it on: row by row, and then those of the whole outline.
#include "kernels/evidence/strip.h"

KERNEL writeStrips(__global const uchar* blurred, int chromaOffset, __constant Level* levels, int levelCount,
                   float spread, int areStraight, __global const int* items, int count, __global float* strips)
{
    __local Outline outline;
    __local Row rows[StripRows];
    __local float squares[PlaceInputs];
    __local float shapeInputs[ShapeInputs];
    const ColourPyramid picture = {blurred, chromaOffset, levelCount, spread};
    FOR_TEAMS (item, count) {
        __global float* strip = strips + item * StripSize;
        if (areStraight)
            placeOnLine(((__global const StraightOutline*)items)[item], &outline);
        else
            placeOnConic((__global const ConicFit*)items + item, levelCount, &outline);
        TEAM_SYNC();
        readStrip(picture, levels, &outline, rows, squares, shapeInputs);
        FOR_LANES (i, PlaceInputs * Places)
            strip[i] = rows[i / Places][RowPad + i % Places];
        FOR_LANES (i, ShapeInputs)
            strip[PlaceInputs * Places + i] = shapeInputs[i];
        TEAM_SYNC();
    }
}
