#include "app/io/pipe/picture_run.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>
#include <array>

namespace houghscope {
namespace {

constexpr qsizetype longestSignature = 4;
constexpr QByteArrayView jpegSignature = "\xff\xd8\xff";

qsizetype pngLength(StandardInput& input)
{
    qsizetype end = 8;
    while (input.await(end + 8)) {
        const QByteArrayView chunk = input.ahead().sliced(end, 8);
        end += qsizetype{12} + qFromBigEndian<quint32>(chunk.data());
        if (chunk.endsWith("IEND"))
            return end;
    }
    return end + 8;
}

/// Segments are jumped over, because one may hold a thumbnail with an end of its own.
qsizetype jpegLength(StandardInput& input)
{
    enum Marker : std::uint8_t { FirstSegment = 0xc0, FirstRestart = 0xd0, Start = 0xd8, End = 0xd9, Fill = 0xff };
    qsizetype at = 2;
    while (input.await(at + 2)) {
        const auto marker = static_cast<std::uint8_t>(input.ahead()[at + 1]);
        if (input.ahead()[at] != '\xff' || marker == Fill) {
            const qsizetype next = input.ahead().indexOf('\xff', at + 1);
            at = next < 0 ? input.ahead().size() : next;
        } else if (marker == Start || marker == End) {
            return marker == End ? at + 2 : at;
        } else {
            const bool isSegment = marker > End || (marker >= FirstSegment && marker < FirstRestart);
            at += 2 + (isSegment && input.await(at + 4) ? qFromBigEndian<quint16>(input.ahead().data() + at + 2) : 0);
        }
    }
    return at + 2;
}

qsizetype bmpLength(StandardInput& input)
{
    constexpr qsizetype header = 14;
    return input.await(header) ? std::max<qsizetype>(header, qFromLittleEndian<quint32>(input.ahead().data() + 2))
                               : header;
}

qsizetype pnmLength(StandardInput& input)
{
    static const QRegularExpression header(
        R"(\AP([56])(?:\s|#.*\n)+(\d{1,6})(?:\s|#.*\n)+(\d{1,6})(?:\s|#.*\n)+(\d+)\s)");
    constexpr qsizetype longestHeader = 4096;
    for (qsizetype size = 0; size < longestHeader && input.await(size + 1);) {
        size = std::min(input.ahead().size(), longestHeader);
        if (const auto match = header.match(QString::fromLatin1(input.ahead().first(size))); match.hasMatch()) {
            const auto number = [&](int group) { return match.captured(group).toLongLong(); };
            return match.capturedLength() +
                   number(2) * number(3) * (number(1) == 6 ? 3 : 1) * (number(4) > 255 ? 2 : 1);
        }
    }
    return longestHeader;
}

/// A phone appends previews and depth maps to a photo, and counts them in its Multi-Picture header.
quint32 companionsOf(const QByteArray& jpeg)
{
    const qsizetype start = jpeg.left(1 << 18).indexOf(QByteArrayView("MPF\0", 4));
    const QByteArray header = start < 0 ? QByteArray() : jpeg.mid(start, 64);
    const bool isBigEndian = header.mid(4, 2) == "MM";
    const qsizetype tag = header.indexOf(QByteArray::fromHex(isBigEndian ? "b001000400000001" : "01b0040001000000"));
    if (tag < 0 || tag + 12 > header.size())
        return 0;
    const char* count = header.data() + tag + 8;
    return std::clamp(isBigEndian ? qFromBigEndian<quint32>(count) : qFromLittleEndian<quint32>(count), 1U, 16U) - 1;
}

struct Format {
    QByteArrayView signature;
    /// Of the file that the input is at; more than there is if it is cut short.
    qsizetype (*length)(StandardInput&);
};

const Format* formatAt(QByteArrayView bytes)
{
    static const std::array<Format, 5> formats{
        {{jpegSignature, jpegLength}, {"\x89PNG", pngLength}, {"BM", bmpLength}, {"P5", pnmLength}, {"P6", pnmLength}}};
    const auto* found =
        std::ranges::find_if(formats, [&](const Format& format) { return bytes.startsWith(format.signature); });
    return found == formats.end() ? nullptr : found;
}

} // namespace

bool PictureRun::begins(StandardInput& input)
{
    input.await(longestSignature);
    return formatAt(input.ahead()) || input.ahead().startsWith("--") || input.ahead().startsWith("\r\n--");
}

PictureRun::PictureRun(std::unique_ptr<StandardInput> input)
    : m_input(std::move(input))
{
}

QByteArray PictureRun::next()
{
    for (; m_companions > 0; --m_companions)
        takeFile();
    QByteArray file = takeFile();
    m_companions = file.startsWith(jpegSignature) ? companionsOf(file) : 0;
    return file;
}

QByteArray PictureRun::takeFile()
{
    std::unique_ptr<StandardInput> input = std::move(m_input);
    // Two letters may be anything, so they count as a signature only right after a file or a blank.
    for (bool isAmidOtherData = false; input && input->await(longestSignature);) {
        const Format* format = formatAt(input->ahead());
        if (format && (!isAmidOtherData || format->signature.size() > 2)) {
            const qsizetype length = format->length(*input);
            input->await(length);
            m_input = std::move(input);
            return m_input->take(length);
        }
        isAmidOtherData |= !input->take(1).trimmed().isEmpty();
    }
    return {};
}

} // namespace houghscope
