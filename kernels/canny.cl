// Canny on every level in two launches: classify() takes the gradient, thins and thresholds it, and link() completes
// the hysteresis, however long the chains. Neither stores the gradient.
#include "hysteresis.h"
#include "sobel.h"

#if CPU_SHAPE
#include "canny_cpu.h"
#else
#include "canny_gpu.h"
#endif
