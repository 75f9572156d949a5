#include "tests/app/support.h"

#include <QEventLoop>
#include <QJsonDocument>
#include <QProcess>

#include <cmath>
#include <csignal>

namespace houghscope::test {
namespace {

Outcome finish(QProcess& process)
{
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

Scratch::Scratch()
    : m_previous(QDir::currentPath())
{
    if (!QDir::setCurrent(m_folder.path()))
        qFatal("there is no temporary folder");
}

Scratch::~Scratch()
{
    QDir::setCurrent(m_previous);
}

QImage discPicture(QImage::Format format)
{
    QImage image(160, 120, QImage::Format_Grayscale8);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double cover = std::clamp(discRadius + 0.5 - distance({1.0 * x, 1.0 * y}, discCentre), 0.0, 1.0);
            image.scanLine(y)[x] = static_cast<uchar>(std::lround(40 + 180 * cover));
        }
    }
    return image.convertToFormat(format);
}

QByteArray readAll(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeAll(const QString& path, const QByteArray& bytes)
{
    QFile file("./" + path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("cannot write %s", qPrintable(path));
}

int level(const Frame& frame, int x, int y)
{
    const int index = y * frame.size.width + x;
    return frame.pixels.get()[frame.format == PixelFormat::Bgrx ? 4 * index + 1 : index];
}

QByteArray pixelsOf(const Frame& frame)
{
    return {reinterpret_cast<const char*>(frame.pixels.get()),
            static_cast<qsizetype>(byteCount(frame.size, frame.format))};
}

Point brightCentre(const Frame& frame)
{
    Point sum;
    double count = 0;
    for (int y = 0; y < frame.size.height; ++y) {
        for (int x = 0; x < frame.size.width; ++x) {
            if (level(frame, x, y) > 128) {
                sum = {sum.x + x, sum.y + y};
                ++count;
            }
        }
    }
    return {sum.x / count, sum.y / count};
}

Reading readFrames(const QString& path)
{
    Reading reading;
    reading.error = errorOf([&] {
        const auto source = openFile(path);
        while (const auto frame = source->next())
            reading.frames.push_back(*frame);
    });
    return reading;
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

QList<QJsonObject> Outcome::frames() const
{
    QList<QJsonObject> objects;
    for (const QByteArray& line : out.split('\n')) {
        if (!line.isEmpty())
            objects << QJsonDocument::fromJson(line).object();
    }
    return objects;
}

Outcome run(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments, QIODevice::ReadOnly);
    return finish(process);
}

Outcome houghscope(const QStringList& arguments)
{
    return run(HOUGHSCOPE_PROGRAM, arguments);
}

Outcome interruptHoughscope(const QStringList& arguments)
{
    QProcess process;
    process.start(HOUGHSCOPE_PROGRAM, arguments, QIODevice::ReadOnly);
    QEventLoop loop;
    QObject::connect(&process, &QProcess::channelReadyRead, &loop, &QEventLoop::quit);
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    loop.exec();
    if (process.state() == QProcess::Running)
        kill(static_cast<pid_t>(process.processId()), SIGINT);
    return finish(process);
}

} // namespace houghscope::test
