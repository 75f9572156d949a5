#include "app/window/controls/first_picture.h"

#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

/// Near enough for a first look, whatever the encoding.
QRgb yuvAt(const Frame& frame, std::ptrdiff_t x, std::ptrdiff_t y)
{
    const std::ptrdiff_t chromaWidth = (frame.size.width + 1) / 2;
    const std::uint8_t* chroma = frame.pixels.get() + frame.size.area() + y / 2 * chromaWidth + x / 2;
    const int stored = frame.pixels.get()[y * frame.size.width + x];
    const int luma = frame.yuv.fullRange ? stored : (stored - 16) * 255 / 219;
    const int u = chroma[0] - 128;
    const int v = chroma[chromaWidth * ((frame.size.height + 1) / 2)] - 128;
    const auto primary = [luma](int added) { return std::clamp(luma + added / 256, 0, 255); };
    return qRgb(primary(403 * v), primary(-74 * u - 164 * v), primary(496 * u));
}

QRgb colourAt(const Frame& frame, std::ptrdiff_t x, std::ptrdiff_t y)
{
    if (frame.format == PixelFormat::Yuv420)
        return yuvAt(frame, x, y);
    const bool isGray = frame.format == PixelFormat::Gray;
    const std::uint8_t* pixel = frame.pixels.get() + (isGray ? 1 : 4) * (y * frame.size.width + x);
    return isGray ? qRgb(*pixel, *pixel, *pixel) : qRgb(pixel[2], pixel[1], pixel[0]);
}

QImage previewOf(const Frame& frame)
{
    constexpr int longestSide = 1400;
    const std::ptrdiff_t step = std::max(frame.size.width, frame.size.height) / longestSide + 1;
    QImage preview((QSize(frame.size.width, frame.size.height) / static_cast<qreal>(step)).expandedTo({1, 1}),
                   QImage::Format_RGB32);
    for (int y = 0; y < preview.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(preview.scanLine(y));
        for (int x = 0; x < preview.width(); ++x)
            row[x] = colourAt(frame, x * step, y * step);
    }
    return preview;
}

} // namespace

FirstPicture::FirstPicture(const Workspace& workspace)
    : m_workspace(workspace)
{
    const Session* session = &workspace.session;
    // Seldom, since the compiler needs the processor more.
    m_refresh.callOnTimeout(this, &FirstPicture::advance);
    m_refresh.start(250ms);
    connect(session, &Session::compiling, this, &FirstPicture::showProgress);
    connect(session, &Session::detectorFailed, this, [this] {
        m_shown = {m_shown.picture, {}, {}};
        m_workspace.canvas.setPlaceholder(m_shown);
    });
    connect(
        session, &Session::drawn, this,
        [this] {
            m_refresh.stop();
            m_frame = {};
            m_workspace.canvas.setPlaceholder(m_shown = {});
        },
        Qt::SingleShotConnection);
}

void FirstPicture::showNewestFrame()
{
    const std::optional<Frame> frame = m_workspace.session.newestFrame();
    if (!frame || frame->pixels == m_frame.pixels)
        return;
    m_frame = *frame;
    m_shown.picture = previewOf(m_frame);
    m_workspace.canvas.setPlaceholder(m_shown);
}

void FirstPicture::showProgress(const QString& kernels)
{
    if (!m_refresh.isActive())
        return;
    m_shown.text = "Compiling the detector for this device, which is needed only once.\nNow: " + kernels;
    m_shown.progress = m_shown.progress.value_or(0);
    advance();
}

void FirstPicture::advance()
{
    showNewestFrame();
    if (!m_shown.progress)
        return;
    // No driver says how far it is, and some take ten seconds over one file.
    m_shown.progress = std::lerp(*m_shown.progress, 1.0, 0.05);
    m_workspace.canvas.setPlaceholder(m_shown);
}

} // namespace houghscope
