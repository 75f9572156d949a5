// One program in the CPU shape; see programFile().
#include "kernels/line/fit.cl"
#include "kernels/line/peaks.cl"
#include "kernels/line/votes.cl"
