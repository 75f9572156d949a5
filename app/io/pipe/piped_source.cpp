#include "app/io/decoders.h"
#include "app/io/pipe/picture_run.h"

#include <QFile>
#include <QFileInfo>

#include <cstdio>

namespace houghscope {
namespace {

/// A file for the readers that seek. It has no name, so that nothing is left of it however the program ends.
class Spool {
public:
    Spool()
    {
        if (!m_handle || !m_file.open(fileno(m_handle.get()), QIODevice::WriteOnly | QIODevice::Unbuffered))
            fail();
    }

    void append(const QByteArray& bytes)
    {
        if (m_file.write(bytes) != bytes.size())
            fail();
    }
    QString path() const { return "/dev/fd/" + QString::number(m_file.handle()); }

private:
    [[noreturn]] static void fail()
    {
        throw InputError(standardInputName, "it cannot be kept in /tmp, which may be full; give it as a file");
    }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_handle{std::tmpfile(), std::fclose};
    QFile m_file;
};

/// Reads what comes as the files that it is, so that a picture gives the same as by its name.
class PipedFiles : public Source {
public:
    PipedFiles(std::unique_ptr<StandardInput> input, PixelAllocator allocator)
        : m_allocator(std::move(allocator))
    {
        if (PictureRun::begins(*input)) {
            m_run.emplace(std::move(input));
            return;
        }
        if (!QFileInfo(m_path).isFile()) {
            Spool& spool = m_spool.emplace();
            while (input->await(1))
                spool.append(input->take(input->ahead().size()));
            m_path = spool.path();
        }
        naming([this] {
            m_file = openFile(m_path, m_allocator);
            m_info = m_file->info();
        });
        m_info.name = standardInputName;
    }

    SourceInfo info() override { return m_info; }
    void seek(std::int64_t /*index*/) override {}

    std::optional<Frame> next() override
    {
        std::optional<Frame> frame;
        const std::int64_t index = m_count++;
        if (m_run)
            openNextPicture();
        naming([&] { frame = m_file ? m_file->next() : std::nullopt; });
        if (frame) {
            frame->source = "-";
            frame->index = index;
        } else if (index == 0) {
            throw InputError(standardInputName, "there is no picture in it");
        }
        return frame;
    }

private:
    void openNextPicture()
    {
        m_file.reset();
        const QByteArray bytes = m_run ? m_run->next() : QByteArray();
        if (bytes.isEmpty())
            return;
        Spool& spool = m_spool.emplace();
        spool.append(bytes);
        m_path = spool.path();
        naming([this] { m_file = openFile(m_path, m_allocator); });
    }

    template <typename Read>
    void naming(const Read& read)
    {
        try {
            read();
        } catch (const InputError& error) {
            const std::string frame = m_run ? ", frame " + std::to_string(m_count - 1) : "";
            throw InputError(standardInputName + frame, QString(error.what()).section(": ", 1).toStdString());
        }
    }

    PixelAllocator m_allocator;
    SourceInfo m_info{SourceKind::Sequence, standardInputName};
    std::optional<PictureRun> m_run;
    std::optional<Spool> m_spool;
    QString m_path = "/dev/stdin";
    std::unique_ptr<Source> m_file;
    std::int64_t m_count = 0;
};

/// TIFF, GIF, WebP, the text forms of PNM, and an MP4 that is not in fragments.
bool needsWholeFile(StandardInput& input)
{
    constexpr qsizetype longestHeader = 1 << 16;
    input.await(12);
    const QByteArray head = input.ahead().toByteArray();
    if (head.mid(4, 4) != "ftyp")
        return head.mid(8, 4) == "WEBP" ||
               std::ranges::any_of(std::array{"II", "MM", "GIF8", "P1", "P2", "P3", "P4"},
                                   [&](const char* signature) { return head.startsWith(signature); });
    while (!input.ahead().contains("mvex") && input.ahead().size() < longestHeader &&
           input.await(input.ahead().size() + 1)) {
    }
    const qsizetype fragments = input.ahead().indexOf("mvex");
    return fragments < 0 || input.ahead().first(fragments).contains("mdat");
}

} // namespace

bool isStandardInput(const QString& input)
{
    return input == "-" || input == "/dev/stdin";
}

std::unique_ptr<Source> openInput(const QString& input, const PixelAllocator& allocator, const std::stop_token& stop)
{
    if (!isStandardInput(input))
        return openFile(input, allocator);
    auto bytes = std::make_unique<StandardInput>(stop);
    if (!bytes->await(1))
        throw InputError(standardInputName, "it is empty; check the command that feeds it");
    if (PictureRun::begins(*bytes) || QFileInfo("/dev/stdin").isFile() || needsWholeFile(*bytes))
        return std::make_unique<PipedFiles>(std::move(bytes), allocator);
    return withSteadyLevels(openPipedVideo(std::move(bytes), standardInputName, allocator), allocator);
}

} // namespace houghscope
