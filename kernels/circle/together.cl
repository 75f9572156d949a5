// One program in the CPU shape; see programFile().
#include "kernels/circle/fit.cl"
#include "kernels/circle/peaks.cl"
#include "kernels/circle/radii.cl"
#include "kernels/circle/votes.cl"
#include "kernels/circle/windows.cl"
