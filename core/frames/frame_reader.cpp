#include "core/frame_reader.h"

#include "core/error.h"
#include "core/text.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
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

/// A signal that the caller handles, as Python does, must not look like the end.
bool readAll(int stream, void* target, std::size_t count)
{
    for (std::size_t done = 0; done < count;) {
        const ssize_t got = ::read(stream, static_cast<char*>(target) + done, count - done);
        if (got > 0)
            done += got;
        else if (got == 0 || errno != EINTR)
            return false;
    }
    return true;
}

struct Command {
    std::vector<std::string> words;
    std::string cameraVariable; ///< NAME=ID; empty without a camera.
};

/// A camera's address may hold a password, and every user can see a process's arguments.
Command commandFor(const std::string& program, const std::vector<std::string>& inputs)
{
    const std::string variable = "HOUGHSCOPE_READER_CAMERA";
    constexpr std::string_view joinedFlag = "--camera=";
    Command command{{program, "frames"}, {}};
    for (std::string word : inputs) {
        if (word.starts_with(joinedFlag)) {
            command.words.emplace_back("--camera");
            word.erase(0, joinedFlag.size());
        }
        if (command.words.back() == "--camera") {
            command.cameraVariable = (variable + '=').append(word);
            if (word.find("://") != std::string::npos)
                word = "env:" + variable;
        }
        command.words.push_back(std::move(word));
    }
    return command;
}

pid_t spawn(Command command, std::FILE* output, std::FILE* complaints)
{
    std::vector<std::string>& words = command.words;
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        pointers[i] = words[i].data();
    std::vector<char*> environment;
    if (!command.cameraVariable.empty())
        environment.push_back(command.cameraVariable.data());
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry)
        environment.push_back(*entry);
    environment.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complaints), STDERR_FILENO);
    pid_t id = 0;
    const int error = posix_spawnp(&id, words.front().c_str(), &actions, nullptr, pointers.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw Error(words.front() + " cannot be started (" + std::generic_category().message(error) +
                    "); files and cameras are decoded by that program, so install it or give its path");
    return id;
}

} // namespace

class FrameReader::Process {
public:
    explicit Process(Command command)
        : m_isLive(!command.cameraVariable.empty())
    {
        std::array<int, 2> ends{-1, -1};
        // NOLINTBEGIN(clang-analyzer-unix.Stream): the analyser does not follow a stream into std::unique_ptr.
        m_frames =
            own(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fdopen(ends[0], "r") : nullptr);
        m_id = spawn(std::move(command), own(fdopen(ends[1], "w")).get(), m_complaints.get());
        // NOLINTEND(clang-analyzer-unix.Stream)
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process()
    {
        if (m_id != 0)
            kill(m_id, SIGTERM);
        shutdown(frames(), SHUT_RDWR);
        endsWell();
    }

    int frames() const { return fileno(m_frames.get()); }

    /// A camera's frame is sent only when a byte asks for it, so that none grows old on the way.
    void request()
    {
        if (m_isLive && !std::exchange(m_isRequested, true))
            send(frames(), "?", 1, MSG_NOSIGNAL);
    }

    std::optional<Frame> receive()
    {
        request();
        m_isRequested = false;
        return readFrame([this](void* target, std::size_t count) { return readAll(frames(), target, count); });
    }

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
    bool m_isLive;
    bool m_isRequested = false;
    File m_frames{nullptr, std::fclose};
    File m_complaints = own(std::tmpfile());
    pid_t m_id = 0;
};

FrameReader::FrameReader(const std::vector<std::string>& inputs, const std::string& program)
    : m_process(std::make_unique<Process>(commandFor(program, inputs)))
{
}

FrameReader::FrameReader(FrameReader&&) noexcept = default;
FrameReader& FrameReader::operator=(FrameReader&&) noexcept = default;
FrameReader::~FrameReader() = default;

std::optional<Frame> FrameReader::next()
{
    std::optional<Frame> frame = m_process->receive();
    if (!frame && !m_process->endsWell())
        throw Error(m_process->complaints());
    return frame;
}

bool FrameReader::waitForFrame(int milliseconds) const
{
    m_process->request();
    pollfd frames{m_process->frames(), POLLIN, 0};
    return poll(&frames, 1, milliseconds) > 0;
}

} // namespace houghscope
