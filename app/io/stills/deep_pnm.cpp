#include "app/io/files.h"
#include "app/io/stills/pages.h"
#include "core/levels.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextStream>
#include <QtEndian>

#include <span>

namespace houghscope {
namespace {

constexpr const char* cutShort = "the PNM file is damaged or cut short; copy it again";

class DeepPnm : public Pages {
public:
    DeepPnm(std::unique_ptr<QFile> file, const QRegularExpressionMatch& header)
        : m_file(std::move(file))
        , m_start(header.capturedEnd())
    {
        const int kind = header.captured(1).toInt();
        m_isText = kind < 5;
        m_layout.size = {header.captured(2).toInt(), header.captured(3).toInt()};
        m_layout.channels = kind % 3 == 0 ? 3 : 1;
        m_layout.nominal = {0, header.captured(4).toFloat()};
    }

    int count() const override { return 1; }

    Frame read(int /*index*/, const PixelAllocator& /*allocator*/) override
    {
        checkFrameSize(m_layout.size);
        DeepPicture picture = m_layout;
        const std::span samples(picture.allocate(), picture.sampleCount());
        m_file->seek(m_start);
        if (m_isText)
            readText(samples);
        else
            readBinary(samples);
        return unstretchedFrame(picture);
    }

private:
    void readText(std::span<float> samples)
    {
        QTextStream text(m_file.get());
        for (float& sample : samples) {
            if ((text >> sample).status() != QTextStream::Ok)
                throw Error(cutShort);
        }
    }

    void readBinary(std::span<float> samples)
    {
        const QByteArray bytes = m_file->read(2 * std::ssize(samples));
        if (bytes.size() < 2 * std::ssize(samples))
            throw Error(cutShort);
        for (std::size_t i = 0; i < samples.size(); ++i)
            samples[i] = qFromBigEndian<quint16>(bytes.constData() + 2 * i);
    }

    std::unique_ptr<QFile> m_file;
    qint64 m_start;
    bool m_isText = false;
    DeepPicture m_layout;
};

} // namespace

std::unique_ptr<Pages> openDeepPnm(const QString& path)
{
    static const QRegularExpression syntax(
        QString(R"(\AP([2356])%1(\d{1,9})%1(\d{1,9})%1(\d{3,5})\s)").arg(R"((?:\s|#[^\n]*\n)++)"));
    auto file = openLocalFile(path);
    const QRegularExpressionMatch header = syntax.match(QString::fromLatin1(file->read(4096)));
    return header.captured(4).toInt() > 255 ? std::make_unique<DeepPnm>(std::move(file), header) : nullptr;
}

} // namespace houghscope
