#include "app/io/pipe/tiff_end.h"

#include <tiffio.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace houghscope {
namespace {

/// Beyond any real file, and small enough that sums and products of offsets cannot overflow.
constexpr quint64 maxOffset = quint64{1} << 48U;
constexpr qint64 maxListBytes = 1 << 28;

/// libtiff would need the file's size before it began.
class Directories {
public:
    explicit Directories(Spool& spool)
        : m_spool(spool)
        , m_isBigEndian(spool.bytesAt(0, 2) == "MM")
        , m_offsetBytes(numberAt(2, 2) == TIFF_VERSION_BIG ? 8 : 4)
    {
    }

    void spoolAll()
    {
        std::set<qint64> seen{0};
        m_pending = {numberAt(m_offsetBytes, m_offsetBytes)};
        while (!m_pending.empty()) {
            const qint64 offset = m_pending.back();
            m_pending.pop_back();
            if (seen.insert(offset).second)
                spoolDirectory(offset);
        }
    }

private:
    qint64 numberIn(QByteArrayView bytes) const
    {
        quint64 number = 0;
        for (qsizetype i = 0; i < bytes.size(); ++i)
            number = number << 8U | static_cast<std::uint8_t>(bytes[m_isBigEndian ? i : bytes.size() - 1 - i]);
        return static_cast<qint64>(std::min(number, maxOffset));
    }

    /// 0 past the end of the input.
    qint64 numberAt(qint64 offset, qint64 bytes) { return numberIn(m_spool.bytesAt(offset, bytes)); }

    /// Spools an entry's values, and returns them if they are integers that may be offsets or lengths.
    std::vector<qint64> valuesOf(QByteArrayView entry)
    {
        const auto type = static_cast<TIFFDataType>(std::min<qint64>(numberIn(entry.sliced(2, 2)), TIFF_IFD8 + 1));
        const qint64 width = TIFFDataWidth(type);
        const qint64 length = width * numberIn(entry.sliced(4, m_offsetBytes));
        const QByteArrayView inPlace = entry.last(m_offsetBytes);
        if (length > m_offsetBytes)
            m_spool.growTo(numberIn(inPlace) + length);
        if (width < 2 || length > maxListBytes)
            return {};
        const QByteArray bytes =
            length > m_offsetBytes ? m_spool.bytesAt(numberIn(inPlace), length) : inPlace.first(length).toByteArray();
        std::vector<qint64> values;
        for (qsizetype at = 0; at < bytes.size(); at += width)
            values.push_back(numberIn(QByteArrayView(bytes).sliced(at, width)));
        return values;
    }

    void spoolDirectory(qint64 offset)
    {
        const qint64 countBytes = m_offsetBytes == 8 ? 8 : 2;
        const qint64 entryBytes = 4 + 2 * m_offsetBytes;
        const qint64 length = std::min(numberAt(offset, countBytes) * entryBytes, maxListBytes);
        const QByteArray entries = m_spool.bytesAt(offset + countBytes, length);
        std::map<qint64, std::vector<qint64>> fields;
        for (qsizetype at = 0; at + entryBytes <= entries.size(); at += entryBytes) {
            const QByteArrayView entry = QByteArrayView(entries).sliced(at, entryBytes);
            fields[numberIn(entry.first(2))] = valuesOf(entry);
        }
        for (const auto& [starts, lengths] : {std::pair{TIFFTAG_STRIPOFFSETS, TIFFTAG_STRIPBYTECOUNTS},
                                              std::pair{TIFFTAG_TILEOFFSETS, TIFFTAG_TILEBYTECOUNTS},
                                              std::pair{TIFFTAG_JPEGIFOFFSET, TIFFTAG_JPEGIFBYTECOUNT}}) {
            for (std::size_t i = 0; i < std::min(fields[starts].size(), fields[lengths].size()); ++i)
                m_spool.growTo(fields[starts][i] + fields[lengths][i]);
        }
        for (const int tag : {TIFFTAG_SUBIFD, TIFFTAG_EXIFIFD, TIFFTAG_GPSIFD, TIFFTAG_INTEROPERABILITYIFD})
            std::ranges::copy(fields[tag], std::back_inserter(m_pending));
        m_pending.push_back(numberAt(offset + countBytes + length, m_offsetBytes));
    }

    Spool& m_spool;
    bool m_isBigEndian;
    qint64 m_offsetBytes;
    std::vector<qint64> m_pending;
};

} // namespace

void spoolTiff(Spool& spool)
{
    Directories(spool).spoolAll();
}

} // namespace houghscope
