// OpenCL lets a division be 2.5 ulp out, and Intel's GPUs multiply by a reciprocal, so that 41 / 41 is less than 1.
// These are for quotients whose last bit picks a pixel, a bin or a grey level.
#pragma once

#include "kernels/common/wide.h"

// Markstein's correction: fma() is exact on every device, and gives what the first guess left over.
INLINE float roundedQuotient(float dividend, float divisor)
{
    const float reciprocal = 1.0f / divisor;
    const float guess = dividend * reciprocal;
    return fma(fma(-guess, divisor, dividend), reciprocal, guess);
}

// Rounds down, for quotients from 0 to 2^20. CPUs have no division of a vector of integers.
INLINE Ints wholeQuotients(Ints dividends, int divisor)
{
    const Ints guess = nearestInts(toFloats(dividends) * (1.0f / divisor));
    return guess * divisor > dividends ? guess - 1 : guess;
}
