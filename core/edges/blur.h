#pragma once

#include "core/edges/pyramid.h"

namespace houghscope {

/// The Gaussian of an odd `side` as whole taps that sum to 256, from the middle one outwards.
std::vector<int> gaussianTaps(int side);

struct Blurred {
    Revision revision = 0;
    Buffer pixels;
    int chromaOffset = 0; ///< See gpu::Chroma.
};

class BlurStage {
public:
    /// `planes` are grey, and then perhaps Cb and Cr.
    const Blurred& run(Runtime& runtime, const Layout& layout, std::span<const Pyramid* const> planes, int side);

private:
    Memo<int> m_tapsMemo;
    Memo<Revision, Revision, int> m_memo;
    Buffer m_taps;
    Blurred m_output;
};

} // namespace houghscope
