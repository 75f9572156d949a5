#pragma once

#include "core/frame.h"
#include "core/params.h"

#include <array>

namespace houghscope {

/// The camera's transfer curve, undone. Levels below black, which deep pictures may have, stay below it.
double lightOf(double level, double gamma);

/// One channel of a frame at the depth of its file, as levels from 0 to 1 and as light. A lens blurs light, so only in
/// light does an edge stay where it is.
class LightPicture {
public:
    /// `frame` must outlive it.
    LightPicture(const Frame& frame, Channel channel, double gamma);

    Size size() const { return m_frame->size; }
    double gamma() const { return m_gamma; }
    void setGamma(double gamma);

    /// Of a pixel of the frame.
    double level(int x, int y) const;
    /// Of the nearest pixel. Beyond the border, the border's.
    double level(Point point) const;
    /// Interpolated, likewise.
    double light(Point point) const;
    /// Whether the sensor may have been saturated where it gave this level.
    bool isWhite(double level) const;

private:
    static constexpr int topLevel = 255;

    double deepLevel(std::size_t pixel) const;
    double light(int x, int y) const;

    const Frame* m_frame;
    Channel m_channel;
    std::size_t m_rowStride;
    std::size_t m_pixelBytes;
    double m_gamma = 1;
    std::array<double, topLevel + 2> m_lights{}; ///< By level of 8 bits, unless the gamma is 1.
};

} // namespace houghscope
