#include "app/io/decoders.h"
#include "app/io/pipe/file_run.h"
#include "app/io/pipe/streamed_input.h"

#include <QFileInfo>

namespace houghscope {
namespace {

/// Reads what comes as the files that it is, so that each gives the same as by its name.
class PipedFiles : public Source {
public:
    /// Without a run, standard input is itself a file.
    PipedFiles(std::unique_ptr<FileRun> run, PixelAllocator allocator)
        : m_allocator(std::move(allocator))
        , m_run(std::move(run))
    {
        try {
            naming([this] { openNextFile(); });
        } catch (const InputError&) {
            m_firstError = std::current_exception();
        }
        // More may follow a single picture.
        if (m_file && (!m_run || m_file->info().kind != SourceKind::Picture))
            m_info = m_file->info();
        else if (m_file)
            m_info.pixelSize = m_file->info().pixelSize;
        m_info.name = standardInputName;
    }

    SourceInfo info() override { return m_info; }
    void seek(std::int64_t /*index*/) override {}

    std::optional<Frame> next() override
    {
        std::optional<Frame> frame;
        const std::int64_t index = m_count++;
        if (m_firstError)
            std::rethrow_exception(std::exchange(m_firstError, nullptr));
        naming([&] {
            do {
                frame = m_file ? m_file->next() : std::nullopt;
            } while (!frame && m_run && openNextFile());
        });
        if (frame) {
            frame->source = "-";
            frame->index = index;
        } else if (index == 0) {
            throw InputError(standardInputName, "there is no picture in it");
        }
        return frame;
    }

private:
    /// False at the end.
    bool openNextFile()
    {
        m_file.reset();
        m_spool = m_run ? m_run->next() : nullptr;
        if (m_spool || !m_run)
            m_file = openFile(m_spool ? m_spool->path() : "/dev/stdin", m_allocator);
        return m_file != nullptr;
    }

    template <typename Read>
    void naming(const Read& read)
    {
        try {
            read();
        } catch (const InputError& error) {
            const std::string frame = m_run ? ", frame " + std::to_string(std::max<std::int64_t>(m_count - 1, 0)) : "";
            throw InputError(standardInputName + frame, QString(error.what()).section(": ", 1).toStdString());
        }
    }

    PixelAllocator m_allocator;
    SourceInfo m_info{SourceKind::Sequence, standardInputName};
    std::unique_ptr<FileRun> m_run;
    std::unique_ptr<Spool> m_spool;
    std::unique_ptr<Source> m_file;
    std::exception_ptr m_firstError;
    std::int64_t m_count = 0;
};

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
    // A redirected video is read where it is.
    const bool isRun = FileRun::begins(*bytes);
    if (QFileInfo("/dev/stdin").isFile() && (!isRun || bytes->ahead().indexOf("ftyp") == 4))
        return std::make_unique<PipedFiles>(nullptr, allocator);
    if (isRun)
        return std::make_unique<PipedFiles>(std::make_unique<FileRun>(std::move(bytes)), allocator);
    return withSteadyLevels(
        openPipedVideo(std::make_unique<StreamedInput>(std::move(bytes)), standardInputName, allocator), allocator);
}

} // namespace houghscope
