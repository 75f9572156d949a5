#include "app/io/pipe/streamed_input.h"

#include "app/io/pipe/file_ends.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr qsizetype maxTailBytes = 1 << 26;
constexpr qsizetype blockBytes = 1 << 16;
constexpr QByteArrayView jpegFirstMarkers = "\xe0\xe1\xee\xdb\xfe";

} // namespace

StreamedInput::StreamedInput(std::unique_ptr<StandardInput> input)
    : m_input(std::move(input))
{
    QIODevice::open(ReadOnly | Unbuffered);
}

void StreamedInput::markVideoUpTo(qint64 offset)
{
    m_videoEnd = std::max(m_videoEnd, offset);
    const qint64 count = std::clamp<qint64>(offset - m_tailStart, 0, m_tail.size());
    m_tail.remove(0, count);
    m_tailStart += count;
}

bool StreamedInput::hasFileAfterVideo()
{
    read(blockBytes);
    searchTail();
    return m_lastSignature >= m_videoEnd;
}

qint64 StreamedInput::readData(char* data, qint64 wanted)
{
    if (m_tail.size() > maxTailBytes)
        searchTail();
    m_input->await(1);
    const QByteArray bytes = m_input->take(wanted);
    m_tail += bytes;
    return std::ranges::copy(bytes, data).out - data;
}

void StreamedInput::searchTail()
{
    for (qsizetype at = 0; at < m_tail.size(); ++at) {
        const PipedFormat* format = formatAt(QByteArrayView(m_tail).sliced(at));
        // The last packet's end may be in the tail, and would now and then have a JPEG's three bytes by chance.
        const bool isChance = format && format->signature == jpegSignature &&
                              !jpegFirstMarkers.contains(m_tail.mid(at + jpegSignature.size(), 1));
        if (format && format->isDistinct && !isChance)
            m_lastSignature = m_tailStart + at;
    }
    m_tailStart += std::exchange(m_tail, {}).size();
}

} // namespace houghscope
