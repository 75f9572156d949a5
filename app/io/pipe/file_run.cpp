#include "app/io/pipe/file_run.h"

#include "app/io/errors.h"

#include <QtEndian>

#include <algorithm>
#include <cctype>

namespace houghscope {
namespace {

constexpr qsizetype jpegHeaderBytes = 1 << 18;

/// A phone appends previews and depth maps to a photo, and counts them in its Multi-Picture header.
quint32 companionsOf(const QByteArray& jpeg)
{
    const qsizetype start = jpeg.indexOf(QByteArrayView("MPF\0", 4));
    const QByteArray header = start < 0 ? QByteArray() : jpeg.mid(start, 64);
    const bool isBigEndian = header.mid(4, 2) == "MM";
    const qsizetype tag = header.indexOf(QByteArray::fromHex(isBigEndian ? "b001000400000001" : "01b0040001000000"));
    if (tag < 0 || tag + 12 > header.size())
        return 0;
    const char* count = header.data() + tag + 8;
    return std::clamp(isBigEndian ? qFromBigEndian<quint32>(count) : qFromLittleEndian<quint32>(count), 1U, 16U) - 1;
}

/// Google's phones announce the clip in the photo's XMP, and Samsung's just before it.
bool announcesMotionClip(const QByteArray& bytes)
{
    return bytes.contains("MotionPhoto") || bytes.contains("MicroVideo");
}

bool isFragmentedMp4(StandardInput& input)
{
    constexpr qsizetype longestHeader = 1 << 16;
    while (!input.ahead().contains("mvex") && input.ahead().size() < longestHeader &&
           input.await(input.ahead().size() + 1)) {
    }
    const qsizetype fragments = input.ahead().indexOf("mvex");
    return fragments >= 0 && !input.ahead().first(fragments).contains("mdat");
}

} // namespace

bool FileRun::begins(StandardInput& input)
{
    input.await(longestSignature);
    if (const PipedFormat* format = formatAt(input.ahead()))
        return !isStream(*format) && !(format->signature == mp4Signature && isFragmentedMp4(input));
    return input.ahead().startsWith("--") || input.ahead().startsWith("\r\n--");
}

FileRun::FileRun(std::unique_ptr<StandardInput> input)
    : m_input(std::move(input))
{
}

std::unique_ptr<Spool> FileRun::next()
{
    while (const PipedFormat* format = m_hasFailed ? nullptr : skipToFile()) {
        m_hasFailed = true; // If this throws, the place of the next file is not known.
        auto file = std::make_unique<Spool>(*m_input);
        format->spool(*file);
        m_hasFailed = false;

        const bool isJpeg = format->signature == jpegSignature;
        if (isJpeg && m_companions > 0) {
            --m_companions;
        } else if (format->signature != mp4Signature || !std::exchange(m_expectsMotionClip, false)) {
            const QByteArray header = file->bytesAt(0, isJpeg ? std::min<qint64>(file->size(), jpegHeaderBytes) : 0);
            m_companions = companionsOf(header);
            m_expectsMotionClip = announcesMotionClip(header);
            m_followsJpeg = isJpeg;
            return file;
        }
    }
    return nullptr;
}

const PipedFormat* FileRun::skipToFile()
{
    constexpr qsizetype keptBytes = 32;
    const PipedFormat* format = nullptr;
    QByteArray skipped;
    bool isAmidOtherData = false;
    bool isText = true;
    while (m_input->await(longestSignature) || !m_input->ahead().isEmpty()) {
        format = formatAt(m_input->ahead());
        if (format && (format->isDistinct || !isAmidOtherData))
            break;
        format = nullptr;
        skipped = skipped.right(keptBytes) + m_input->take(1);
        const auto byte = static_cast<unsigned char>(skipped.back());
        const bool isPadding = byte == 0 || std::isspace(byte);
        // A line of text, such as an HTTP header, may be followed by any file.
        isText &= isPadding || std::isprint(byte);
        isAmidOtherData = (!isText || byte != '\n') && (isAmidOtherData || !isPadding);
    }
    m_expectsMotionClip |= announcesMotionClip(skipped);
    if (!isText && !m_followsJpeg)
        throw InputError(standardInputName,
                         "part of it is no picture or video that can follow another; give that as a file");
    return format;
}

} // namespace houghscope
