// What nearly every frame needs, as one program in the CPU shape; see programFile().
#include "kernels/edges/blur.cl"
#include "kernels/edges/canny.cl"
#include "kernels/edges/edges.cl"
#include "kernels/edges/features.cl"
#include "kernels/edges/pyramid.cl"
#include "kernels/edges/thresholds.cl"
