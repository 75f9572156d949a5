#pragma once

#include "core/edges/pyramid.h"

namespace houghscope {

/// The Gaussian of an odd `side` as whole taps that sum to 256, from the middle one outwards.
std::vector<int> gaussianTaps(int side);

struct Blurred {
    Revision revision = 0;
    Buffer pixels;
};

class BlurStage {
public:
    const Blurred& run(Runtime& runtime, const Layout& layout, const Pyramid& pyramid, int side);

private:
    Memo<int> m_tapsMemo;
    Memo<Revision, int> m_memo;
    Buffer m_taps;
    Blurred m_output;
};

} // namespace houghscope
