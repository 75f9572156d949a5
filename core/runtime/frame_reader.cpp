#include "core/frame_reader.h"

#include "core/error.h"
#include "core/formats/frame_stream.h"
#include "core/formats/text.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

namespace houghscope {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File own(std::FILE* file)
{
    if (file == nullptr)
        throw Error("frames cannot be read: " + std::generic_category().message(errno));
    return {file, std::fclose};
}

pid_t spawn(std::vector<std::string> words, std::FILE* output, std::FILE* complaints)
{
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        pointers[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complaints), STDERR_FILENO);
    pid_t id = 0;
    const int error = posix_spawnp(&id, words.front().c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw Error(words.front() + " cannot be started (" + std::generic_category().message(error) +
                    "); files and cameras are decoded by that program, so install it or give its path");
    return id;
}

} // namespace

class FrameReader::Process {
public:
    explicit Process(std::vector<std::string> words)
    {
        std::array<int, 2> ends{-1, -1};
        // NOLINTBEGIN(clang-analyzer-unix.Stream): the analyser does not follow a stream into std::unique_ptr.
        m_frames = own(pipe2(ends.data(), O_CLOEXEC) == 0 ? fdopen(ends[0], "r") : nullptr);
        m_id = spawn(std::move(words), own(fdopen(ends[1], "w")).get(), m_complaints.get());
        // NOLINTEND(clang-analyzer-unix.Stream)
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process()
    {
        if (m_id != 0)
            kill(m_id, SIGTERM);
        m_frames.reset();
        endsWell();
    }

    int frames() const { return fileno(m_frames.get()); }

    bool endsWell()
    {
        int status = 0;
        for (const pid_t id = std::exchange(m_id, 0); id != 0 && waitpid(id, &status, 0) < 0 && errno == EINTR;) {
        }
        return status == 0;
    }

    std::string complaints() const
    {
        std::array<char, 4096> text{};
        const ssize_t count = pread(fileno(m_complaints.get()), text.data(), text.size() - 1, 0);
        return count > 0 ? std::string(trimmed(text.data())) : "the houghscope program was stopped before the end";
    }

private:
    File m_frames{nullptr, std::fclose};
    File m_complaints = own(std::tmpfile());
    pid_t m_id = 0;
};

FrameReader::FrameReader(const std::vector<std::string>& inputs, const std::string& program)
{
    std::vector<std::string> words{program, "frames"};
    words.insert(words.end(), inputs.begin(), inputs.end());
    m_process = std::make_unique<Process>(std::move(words));
}

FrameReader::FrameReader(FrameReader&&) noexcept = default;
FrameReader& FrameReader::operator=(FrameReader&&) noexcept = default;
FrameReader::~FrameReader() = default;

std::optional<Frame> FrameReader::next()
{
    std::optional<Frame> frame = readFrame(m_process->frames());
    if (!frame && !m_process->endsWell())
        throw Error(m_process->complaints());
    return frame;
}

bool FrameReader::waitForFrame(int milliseconds) const
{
    pollfd frames{m_process->frames(), POLLIN, 0};
    return poll(&frames, 1, milliseconds) > 0;
}

} // namespace houghscope
