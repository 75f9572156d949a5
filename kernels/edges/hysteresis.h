// The classes that thinning gives each pixel, and the forest in which the GPU variant links weak pixels to strong ones.
#pragma once

#include "kernels/common/team.h"

enum { NoEdge = 0, WeakEdge = 2, StrongEdge = 1 };

// parents[i] is defined for weak pixels only, and never exceeds i. Index 0 is no pixel; it stands for all strong ones,
// so a weak pixel is an edge exactly if its root is 0.
#define STRONG_ROOT 0

// Other work-items relink meanwhile, hence atomics throughout. Halving the path keeps long chains from being walked
// more than once.
INLINE int findRoot(__global int* parents, int node)
{
    while (node != STRONG_ROOT) {
        const int parent = atomic_or(&parents[node], 0);
        if (parent == node || parent == STRONG_ROOT)
            return parent;
        const int grandparent = atomic_or(&parents[parent], 0);
        if (grandparent == parent)
            return parent;
        atomic_min(&parents[node], grandparent);
        node = grandparent;
    }
    return STRONG_ROOT;
}

INLINE void unite(__global int* parents, int a, int b)
{
    for (;;) {
        a = findRoot(parents, a);
        b = findRoot(parents, b);
        if (a == b || atomic_cmpxchg(&parents[max(a, b)], max(a, b), min(a, b)) == max(a, b))
            return;
    }
}
