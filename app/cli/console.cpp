#include "app/cli/console.h"

#include "app/io/files.h"

#include <unistd.h>

#include <iostream>

namespace houghscope {
namespace {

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

} // namespace houghscope
