#pragma once

#include "core/calibration/lens_estimate.h"
#include "core/frames/frame_layout.h"

#include <utility>

namespace houghscope {

/// Keeps the lens that was estimated from one frame for the rest of its video or camera.
class AutoLens {
public:
    /// `findEdges` gives the uncorrected frame's edge points.
    template <typename FindEdges>
    const std::optional<Lens>& of(const Frame& frame, const FindEdges& findEdges)
    {
        if (!holdsFor(frame)) {
            m_lens = estimateLens(findEdges(), frame.size);
            // The camera's own lens is the mirror image of what the picture shows. An estimate is radial.
            if (m_lens && frame.isMirrored)
                m_lens->centre.x = frame.size.width - 1 - m_lens->centre.x;
            m_frame = frame;
            m_pixels = std::exchange(m_frame.pixels, nullptr);
        }
        return m_lens;
    }

private:
    bool holdsFor(const Frame& frame) const
    {
        constexpr std::int64_t framesBetweenTries = 30;
        if (frame.source != m_frame.source || frame.size != m_frame.size || frame.isMirrored != m_frame.isMirrored)
            return false;
        if (frame.index == m_frame.index)
            return isSameMemory(frame.pixels, m_pixels.lock());
        return m_lens || std::abs(frame.index - m_frame.index) < framesBetweenTries;
    }

    Frame m_frame;
    std::weak_ptr<const std::uint8_t> m_pixels;
    std::optional<Lens> m_lens;
};

} // namespace houghscope
