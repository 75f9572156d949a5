#pragma once

#include "core/calibration.h"
#include "core/edges/gray.h"

namespace houghscope {

/// Makes a warped picture; see kernels/edges/remap.cl. One stage serves one of the two overloads.
class RemapStage {
public:
    /// For finding edges. Where the frame ends it is mirrored, which adds no edge and keeps the noise as it was.
    const GrayPicture& run(Runtime& runtime, const GrayPicture& gray, const Warp& warp);
    /// For showing. Where the frame ends it is black.
    const DeviceFrame& run(Runtime& runtime, const DeviceFrame& frame, const Warp& warp);

private:
    void writeGrid(Runtime& runtime, const Warp& warp);

    Memo<Warp> m_gridMemo;
    Memo<Revision, Warp> m_memo;
    Buffer m_grid;
    Buffer m_pixels;
    GrayPicture m_gray;
    DeviceFrame m_frame;
};

} // namespace houghscope
