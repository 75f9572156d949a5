#pragma once

#include "core/edges/upload.h"

namespace houghscope {

/// Bytes with packed rows. `pixels` may be the buffer of an earlier stage that left nothing to do.
struct GrayPicture {
    Revision revision = 0;
    Size size;
    Buffer pixels;
};

class GrayStage {
public:
    /// `channel` is gpu::ChannelGray or one that follows it.
    const GrayPicture& run(Runtime& runtime, const DeviceFrame& frame, int channel);

private:
    Memo<Revision, int> m_memo;
    Buffer m_converted;
    GrayPicture m_output;
};

} // namespace houghscope
