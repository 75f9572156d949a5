// The verifier: a small network over the places of an outline, which tests/train/network.py defines and trains. Closed
// and straight outlines each have weights of their own.
//
//   first[i]  = relu(W input[i] + b)
//   screen    = min(W pooled(first) + b); most fits are plainly false, and end here
//   second[i] = first[i] + relu(W (first[i], first[i - 1] + first[i + 1]) + b)
//   third[i]  = second[i] + relu(W (second[i], second[i - 3] + second[i + 3]) + b)
//   head      = relu(W pooled(third) + b)
//   outputs   = W head + b
//
// pooled() is the mean, maximum and deviation of each unit over the places, and the inputs of the whole outline.
// The outputs are three log odds, and a vector whose product with third[i] says how far from place i the real outline
// lies. Each layer's weights are stored input by input, and then its biases. Sums run in a
// fixed order, so every device gives the same bits.
#pragma once

#include "kernels/evidence/strip.h"

enum { PooledInputs = 3 * Units + ShapeInputs };
enum { LogOdds, ExactLogOdds, NearLogOdds, OffsetGate = 8, Outputs = OffsetGate + Units };
// So many units are summed at once, in registers.
enum { UnitBlock = 8, ScreenUnits = 8 };

typedef struct {
    Outline outline;
    Row strip[StripRows];
    Row hidden[Units];
    float pooled[PooledInputs];
    float head[HeadUnits];
    float outputs[Outputs];
} Activations;

// Every row of weights is a whole number of vectors, which a GPU loads at once.
INLINE void addProducts(Floats* sums, Floats input, __global const float* weights)
{
    const float8 block = *(__global const float8*)weights;
#pragma unroll
    for (int unit = 0; unit < UnitBlock; ++unit)
        sums[unit] += input * ((const float*)&block)[unit];
}

// Reads `count` of the layer's `inputs` rows; the rest are zero. An inner layer also reads the places at `distance`
// to either side, and adds to its input. Gives the next layer's weights.
INLINE __global const float* placeLayer(__global const float* weights, __local const Row* from, int inputs, int count,
                                        bool isInner, int distance, __local Row* to)
{
    __global const float* biases = weights + (isInner ? 2 : 1) * inputs * Units;
    FOR_WIDE_LANES (task, Places * (Units / UnitBlock)) {
        const int i = task % Places;
        const int first = task / Places * UnitBlock;
        Floats sums[UnitBlock];
#pragma unroll
        for (int unit = 0; unit < UnitBlock; ++unit)
            sums[unit] = biases[first + unit];
        for (int input = 0; input < count; ++input) {
            __local const float* place = from[input] + RowPad + i;
            const Floats own = LOAD(place);
            addProducts(sums, own, weights + input * Units + first);
            if (!isInner)
                continue;
            addProducts(sums, LOAD(place - distance) + LOAD(place + distance),
                        weights + (inputs + input) * Units + first);
        }
#pragma unroll
        for (int unit = 0; unit < UnitBlock; ++unit)
            STORE(to[first + unit] + RowPad + i,
                  GREATER(sums[unit], 0.0f) + (isInner ? LOAD(from[first + unit] + RowPad + i) : (Floats)(0)));
    }
    TEAM_SYNC();
    FOR_LANES (unit, Units) {
        vstore4(vload4(0, to[unit] + Places), 0, to[unit]);
        vstore4(vload4(0, to[unit] + RowPad), 0, to[unit] + RowPad + Places);
    }
    TEAM_SYNC();
    return biases + Units;
}

INLINE __global const float* denseLayer(__global const float* weights, __local const float* from, int inputs,
                                        float minimum, int units, __local float* to)
{
    FOR_WIDE_LANES (first, units) {
        // The last vector overlaps the one before, or runs on into the next row of weights.
        const int unit = max(min(first, units - WIDTH), 0);
        Floats sums[4] = {LOAD(weights + inputs * units + unit), 0, 0, 0};
        for (int input = 0; input < inputs; input += 4) {
#pragma unroll
            for (int k = 0; k < 4; ++k)
                sums[k] += from[input + k] * LOAD(weights + (input + k) * units + unit);
        }
        const Floats sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
        STORE(to + unit, GREATER(sum, minimum));
    }
    TEAM_SYNC();
    return weights + (inputs + 1) * units;
}

INLINE void poolPlaces(__local const Row* rows, __local float* pooled)
{
    FOR_LANES (unit, Units) {
        float8 eight = 0;
        for (int i = 0; i < Places; i += 8)
            eight = GREATER(eight, eightPlaces(rows[unit], i));
        const float4 four = GREATER(eight.lo, eight.hi);
        const float2 two = GREATER(four.lo, four.hi);
        const float mean = rowMean(rows[unit]);
        const float variance = sumOf(rowProducts(rows[unit], rows[unit])) * (1.0f / Places) - mean * mean;
        pooled[unit] = mean;
        pooled[Units + unit] = GREATER(two.x, two.y);
        pooled[2 * Units + unit] = sqrt(GREATER(variance, 0.0f) + 1e-3f);
    }
    TEAM_SYNC();
}

// Once the outline has its places.
INLINE float screenOutline(ColourPyramid picture, __constant Level* levels, __global const float* weights,
                           __local Activations* state)
{
    readStrip(picture, levels, &state->outline, state->strip, state->pooled, state->pooled + 3 * Units);
    weights = placeLayer(weights, state->strip, PlaceInputs, picture.chromaOffset ? PlaceInputs : GrayInputs, false, 0,
                         state->hidden);
    poolPlaces(state->hidden, state->pooled);
    denseLayer(weights, state->pooled, PooledInputs, -MAXFLOAT, ScreenUnits, state->head);
    float screen = MAXFLOAT;
    for (int unit = 0; unit < ScreenUnits; ++unit)
        screen = min(screen, state->head[unit]);
    return screen;
}

// After screenOutline(). Fills `outputs`, and leaves the offsets in the first row of `strip`.
INLINE void judgeOutline(__global const float* weights, __local Activations* state)
{
    weights += (PlaceInputs + 1) * Units + (PooledInputs + 1) * ScreenUnits;
#pragma unroll 1
    for (int layer = 0; layer < 2; ++layer)
        weights = placeLayer(weights, layer ? state->strip : state->hidden, Units, Units, true, 1 + 2 * layer,
                             layer ? state->hidden : state->strip);
    poolPlaces(state->hidden, state->pooled);
    weights = denseLayer(weights, state->pooled, PooledInputs, 0, HeadUnits, state->head);
    denseLayer(weights, state->head, HeadUnits, -MAXFLOAT, Outputs, state->outputs);
    FOR_WIDE_LANES (i, Places) {
        Floats offset = 0;
        for (int unit = 0; unit < Units; ++unit)
            offset += LOAD(state->hidden[unit] + RowPad + i) * state->outputs[OffsetGate + unit];
        STORE(state->strip[0] + RowPad + i, offset);
    }
    TEAM_SYNC();
}
