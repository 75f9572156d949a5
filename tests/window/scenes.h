#pragma once

#include "app/window/session/session.h"

#include <QImage>

#include <array>

namespace houghscope::test {

/// The true shapes of board(). A ruled line at x = 120 crosses it, and a short one lies along y = 300.
inline constexpr std::array<Circle, 3> boardCircles{{{{240, 110}, 50}, {{390, 120}, 35}, {{300, 225}, 20}}};
inline constexpr double boardLineX = 120;
inline constexpr Segment boardStroke{{200, 300}, {420, 300}};

/// 480 by 360 pixels, in colour. The circles move right by `shift`.
QImage board(int shift = 0);

/// Opens a video of `picture` whose top-left 16 pixels square has the colour stamp(index).
Session::Opener stampedVideo(const QImage& picture, int frameCount, double framesPerSecond);

/// An endless such video of the board, whose circles move two pixels a frame and start again after `movingFrames`.
Session::Opener movingBoard(double framesPerSecond);
inline constexpr int movingFrames = 40;
QRgb stamp(std::int64_t index);

Point onRim(const Circle& circle, double degrees);

} // namespace houghscope::test
