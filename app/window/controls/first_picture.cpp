#include "app/window/controls/first_picture.h"

#include "app/window/frame_image.h"
#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

QImage previewOf(const Frame& frame)
{
    constexpr int longestSide = 1400;
    return imageOf(frame, std::max(frame.size.width, frame.size.height) / longestSide + 1);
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
