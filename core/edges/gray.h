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
    const GrayPicture& run(Runtime& runtime, const DeviceFrame& frame, Channel channel);

private:
    Memo<Revision, Channel> m_memo;
    Buffer m_converted;
    GrayPicture m_output;
};

} // namespace houghscope
