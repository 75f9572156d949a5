#include "app/cli/camera_reader.h"

#include "app/cli/console.h"
#include "app/io/address.h"
#include "app/io/stop_signals.h"
#include "core/text.h"

#include <future>

namespace houghscope {

using namespace std::chrono_literals;

CameraReader::CameraReader(const CameraOptions& options, double reconnectSeconds, const PixelAllocator& allocator)
    : m_reconnectSeconds(isAddress(options.id) ? reconnectSeconds : 0)
{
    std::stop_source cancel;
    auto opening = std::async(std::launch::async, [&] { return openCamera(options, allocator, cancel.get_token()); });
    while (opening.wait_for(20ms) != std::future_status::ready) {
        if (stopRequested())
            cancel.request_stop();
    }
    m_camera = opening.get();
}

std::optional<Frame> CameraReader::next()
{
    using Clock = std::chrono::steady_clock;
    std::string failure;
    auto lost = Clock::time_point::max();
    while (!stopRequested()) {
        try {
            if (std::optional<Frame> frame = m_camera->next()) {
                if (!failure.empty())
                    complain(frame->source + ": connected again");
                return frame;
            }
        } catch (const CameraError& error) {
            if (m_reconnectSeconds == 0)
                throw;
            lost = std::min(lost, Clock::now());
            if (std::exchange(failure, error.what()) != error.what())
                complain(failure + ". Trying again");
        }
        if (!failure.empty() && std::chrono::duration<double>(Clock::now() - lost).count() > m_reconnectSeconds)
            throw InputError(info().name.toStdString(), "it did not come back within " +
                                                            formatNumber(m_reconnectSeconds) +
                                                            " seconds; --reconnect waits longer");
    }
    return {};
}

} // namespace houghscope
