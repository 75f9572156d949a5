#include "app/io/pipe/file_ends.h"

#include "app/io/pipe/tiff_end.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>

namespace houghscope {
namespace {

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

qsizetype webpLength(StandardInput& input)
{
    constexpr qsizetype header = 8;
    return header + qFromLittleEndian<quint32>(input.ahead().data() + 4);
}

/// The samples of the text forms run on for as long as digits and blanks do.
qsizetype textLength(StandardInput& input, qsizetype at)
{
    for (; input.await(at + 1); ++at) {
        const auto letter = static_cast<unsigned char>(input.ahead()[at]);
        if (!std::isdigit(letter) && !std::isspace(letter))
            break;
    }
    return at;
}

qsizetype pnmLength(StandardInput& input)
{
    // A bitmap, P1 or P4, has no maximum.
    static const QRegularExpression header(R"(\AP(?:([14])|[2356])(?:\s|#.*\n)+(\d{1,6})(?:\s|#.*\n)+(\d{1,6}))"
                                           R"((?(1)|(?:\s|#.*\n)+(\d+))\s)");
    constexpr qsizetype longestHeader = 4096;
    const char form = input.ahead()[1];
    for (qsizetype size = 0; size < longestHeader && input.await(size + 1);) {
        size = std::min(input.ahead().size(), longestHeader);
        if (const auto match = header.match(QString::fromLatin1(input.ahead().first(size))); match.hasMatch()) {
            if (form < '4')
                return textLength(input, match.capturedLength());
            const auto number = [&](int group) { return match.captured(group).toLongLong(); };
            const qsizetype pixelBytes = qsizetype{form == '6' ? 3 : 1} * (number(4) > 255 ? 2 : 1);
            return match.capturedLength() + number(3) * (form == '4' ? (number(2) + 7) / 8 : number(2) * pixelBytes);
        }
    }
    return longestHeader;
}

qsizetype gifLength(StandardInput& input)
{
    constexpr qsizetype screenBytes = 13;
    constexpr qsizetype screenFlags = 10;
    constexpr qsizetype descriptorBytes = 10; // Its flags come last.
    const auto byteAt = [&](qsizetype at) {
        return input.await(at + 1) ? static_cast<std::uint8_t>(input.ahead()[at]) : 0;
    };
    const auto paletteBytes = [](int flags) { return flags & 0x80 ? 3 * (2 << (flags & 7)) : 0; };
    qsizetype at = screenBytes + paletteBytes(byteAt(screenFlags));
    while (byteAt(at) == '!' || byteAt(at) == ',') {
        // An extension has a label before its blocks, and a picture has a code size.
        at += 1 + (byteAt(at) == '!' ? 1 : descriptorBytes + paletteBytes(byteAt(at + descriptorBytes - 1)));
        while (byteAt(at) > 0)
            at += 1 + byteAt(at);
        ++at;
    }
    return at + 1;
}

template <qsizetype (*Length)(StandardInput&)>
void spoolByLength(Spool& spool)
{
    spool.growTo(Length(spool.input()));
}

void spoolRest(Spool& spool)
{
    spool.growTo(std::numeric_limits<qint64>::max());
}

/// Box by box, up to one that is not of this file.
void spoolMp4(Spool& spool)
{
    static const QByteArrayList boxes = QByteArray("moov mdat moof mfra free skip wide uuid meta meco udta pdin styp "
                                                   "sidx ssix prft emsg pnot junk sefd")
                                            .split(' ');
    constexpr qsizetype header = 8;
    StandardInput& input = spool.input();
    while (input.await(header) && (spool.size() == 0 || boxes.contains(input.ahead().sliced(4, 4).toByteArray()))) {
        qint64 size = qFromBigEndian<quint32>(input.ahead().data());
        if (size == 1 && input.await(2 * header))
            size = qFromBigEndian<qint64>(input.ahead().data() + header);
        if (size < header || size > std::numeric_limits<qint64>::max() - spool.size())
            spoolRest(spool);
        else
            spool.growTo(spool.size() + size);
    }
}

} // namespace

const PipedFormat* formatAt(QByteArrayView bytes)
{
    static const auto formats = std::to_array<PipedFormat>({
        {jpegSignature, spoolByLength<jpegLength>, true},
        {"\x89PNG", spoolByLength<pngLength>, true},
        {"GIF8?a", spoolByLength<gifLength>, true},
        {"RIFF????WEBP", spoolByLength<webpLength>, true},
        {mp4Signature, spoolMp4, true},
        {{"II*\0", 4}, spoolTiff, true},
        {{"MM\0*", 4}, spoolTiff, true},
        {{"II+\0", 4}, spoolTiff, true},
        {{"MM\0+", 4}, spoolTiff, true},
        {"BM", spoolByLength<bmpLength>},
        {"P1", spoolByLength<pnmLength>},
        {"P2", spoolByLength<pnmLength>},
        {"P3", spoolByLength<pnmLength>},
        {"P4", spoolByLength<pnmLength>},
        {"P5", spoolByLength<pnmLength>},
        {"P6", spoolByLength<pnmLength>},
        {"RIFF????AVI ", spoolRest, true},
        {"YUV4MPEG2", spoolRest, true},
        {"nut/multi", spoolRest, true},
        {"\x1a\x45\xdf\xa3", spoolRest}, // Matroska
        {"G@", spoolRest},               // MPEG-TS
        {{"\0\0\1\xba", 4}, spoolRest},  // MPEG-PS
        {"FLV\1", spoolRest},
        {"OggS", spoolRest},
    });
    const auto* found = std::ranges::find_if(formats, [&](const PipedFormat& format) {
        return bytes.size() >= format.signature.size() &&
               std::ranges::equal(format.signature, bytes.first(format.signature.size()),
                                  [](char wanted, char byte) { return wanted == '?' || wanted == byte; });
    });
    return found == formats.end() ? nullptr : found;
}

bool isStream(const PipedFormat& format)
{
    return format.spool == spoolRest;
}

} // namespace houghscope
