#include "app/io/pipe/standard_input.h"

#include "app/io/errors.h"
#include "app/io/stop_signals.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace houghscope {

StandardInput::StandardInput(std::stop_token stop)
    : m_stop(std::move(stop))
{
    if (isatty(STDIN_FILENO))
        throw InputError(standardInputName, "it is a terminal; pipe pictures or a video into it");
}

bool StandardInput::await(qsizetype bytes)
{
    constexpr int millisecondsBetweenLooks = 50;
    if (bytes > 1'000'000'000)
        throw InputError(standardInputName, "a picture in it is damaged, or over the limit of 1 GB");
    while (m_ahead.size() < bytes && !m_stop.stop_requested() && !stopRequested()) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, millisecondsBetweenLooks) <= 0)
            continue;
        std::array<char, 1 << 16> block;
        const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
        if (count > 0)
            m_ahead.append(block.data(), count);
        else if (count == 0 || errno != EAGAIN)
            break;
    }
    return m_ahead.size() >= bytes;
}

QByteArray StandardInput::take(qsizetype bytes)
{
    QByteArray taken = ahead().first(std::min(bytes, m_ahead.size())).toByteArray();
    m_ahead.remove(0, taken.size());
    return taken;
}

} // namespace houghscope
