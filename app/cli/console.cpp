#include "app/cli/console.h"

#include "app/io/files.h"

#include <atomic>
#include <csignal>
#include <iostream>

#include <unistd.h>

namespace houghscope {
namespace {

std::atomic<int> stopSignal = 0;
bool barIsShown = false;

void eraseBar()
{
    if (std::exchange(barIsShown, false))
        std::cerr << "\r\x1b[K";
}

} // namespace

void print(std::string_view text)
{
    saveFile("-", QByteArrayView(text.data(), static_cast<qsizetype>(text.size())));
}

void complain(std::string_view message)
{
    eraseBar();
    std::cerr << "houghscope: " + std::string(message) + "\n";
}

Progress::Progress(bool wanted)
    : m_visible(wanted && isatty(STDERR_FILENO))
{
}

Progress::~Progress()
{
    eraseBar();
}

void Progress::show(double done, std::int64_t frames)
{
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
    if (!m_visible || seconds < m_nextSeconds)
        return;
    m_nextSeconds = seconds + 0.1;

    QString line = QString("%1 frames, %2 a second").arg(frames).arg(static_cast<double>(frames) / seconds, 0, 'f', 1);
    if (done > 0) {
        constexpr int width = 24;
        line = QString("[%1] %2%  %3, %4 s left")
                   .arg(QString(qRound(done * width), '#').leftJustified(width, '.'))
                   .arg(qRound(done * 100))
                   .arg(line)
                   .arg(seconds * (1 - done) / done, 0, 'f', 0);
    }
    std::cerr << "\r" + line.toStdString() + "\x1b[K";
    barIsShown = true;
}

bool outputIsTerminal()
{
    return isatty(STDOUT_FILENO);
}

void deferStopSignals()
{
    struct sigaction action = {};
    action.sa_handler = [](int number) { stopSignal = number; };
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // A second Ctrl-C is obeyed at once; `timeout` and the like repeat the others without meaning that.
        action.sa_flags = SA_RESTART | (number == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
        struct sigaction old = {};
        sigaction(number, &action, &old);
        if (number == SIGHUP && old.sa_handler == SIG_IGN) // nohup
            sigaction(number, &old, nullptr);
    }
}

bool stopRequested()
{
    return stopSignal != 0;
}

void obeyStopSignal()
{
    if (const int number = stopSignal) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace houghscope
