// What the host and the kernels share about views, by the rules of common/shared.h.
#ifndef HOUGHSCOPE_KERNELS_VIEWS_SHARED_H
#define HOUGHSCOPE_KERNELS_VIEWS_SHARED_H

#ifdef __cplusplus
namespace houghscope::gpu {
#endif

// The brightest value of a picture that is ready to be shown.
enum { ShownWhite = 1 << 16 };

// Of the cells that have any votes.
struct VoteStatistics {
    int maximum;
    int count;
    // The sum of their binary logarithms, times four.
    unsigned int quarterOctaves;
};

// A straight outline, to be probed at every pixel of its length.
struct Probe {
    float x;
    float y;
    float alongX;
    float alongY;
    int length;
    float tolerance;
    float maxTurn;
};

#ifdef __cplusplus
} // namespace houghscope::gpu
#endif
#endif
