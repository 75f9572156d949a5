// The normal equations of up to five unknowns. Row i holds the matrix in its first five elements, and three right-hand
// sides in the rest.
#include "kernels/common/wide.h"

enum { Unknowns = 5 };

// Gauss-Jordan elimination, which leaves the solutions in place of the right-hand sides. False if a pivot is below
// `minimum`, so that the samples do not pin the unknowns down.
INLINE bool solveRows(float8* rows, float minimum)
{
#define CLEAR_COLUMN(pivot, column)                                                                                    \
    if (!(rows[pivot].column >= minimum))                                                                              \
        return false;                                                                                                  \
    rows[pivot] *= 1.0f / rows[pivot].column;                                                                          \
    _Pragma("unroll") for (int row = 0; row < Unknowns; ++row) if (row != pivot) rows[row] -=                          \
        rows[pivot] * rows[row].column;
    CLEAR_COLUMN(0, s0)
    CLEAR_COLUMN(1, s1)
    CLEAR_COLUMN(2, s2)
    CLEAR_COLUMN(3, s3)
    CLEAR_COLUMN(4, s4)
    return true;
}
