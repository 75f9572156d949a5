#include "core/edges/gray.h"

namespace houghscope {

static_assert(static_cast<int>(Channel::Red) == gpu::ChannelRed &&
              static_cast<int>(Channel::Saturation) == gpu::ChannelSaturation);

const GrayPicture& GrayStage::run(Runtime& runtime, const DeviceFrame& frame, int channel)
{
    m_output.revision = m_memo.update(frame.revision, channel, [&] {
        runtime.enterStage("gray");
        m_output.size = frame.size;
        const bool startsWithGray = frame.format.format == gpu::FormatGray ||
                                    (frame.format.format == gpu::FormatYuv420 && frame.format.fullRange != 0);
        if (channel == gpu::ChannelGray && startsWithGray) {
            m_output.pixels = frame.pixels;
            return;
        }
        runtime.reserve(m_converted, frame.size.area());
        runtime.launch({"edges/gray.cl", "toGray"}, runtime.tileCount(frame.size), frame.pixels, frame.format, channel,
                       m_converted);
        m_output.pixels = m_converted;
    });
    return m_output;
}

} // namespace houghscope
