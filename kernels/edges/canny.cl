// Canny on every level in two launches: classify() takes the gradient, thins and thresholds it, and link() completes
// the hysteresis, however long the chains. Neither stores the gradient. `limits` are the low and the high one: a pair
// for each cell with `isLocal`, and otherwise one for all.
#include "kernels/edges/hysteresis.h"
#include "kernels/edges/sobel.h"

#if CPU_VARIANT
#include "kernels/edges/canny_cpu.h"
#else
#include "kernels/edges/canny_gpu.h"
#endif
