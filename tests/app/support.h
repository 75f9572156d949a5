#pragma once

#include "app/io/source.h"

#include <QImage>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

#include <functional>

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& seenText = (text);                                                                              \
        QVERIFY2(seenText.contains(part), qPrintable("got: " + seenText));                                             \
    } while (false)

namespace houghscope::test {

/// An empty working folder for as long as this lives.
class Scratch {
public:
    Scratch();
    ~Scratch();

private:
    QString m_previous;
    QTemporaryDir m_folder;
};

inline constexpr Point discCentre{50, 40};
inline constexpr double discRadius = 25;

/// 160 x 120, with a bright disc at discCentre.
QImage discPicture(QImage::Format format = QImage::Format_Grayscale8);

QByteArray readAll(const QString& path);
void writeAll(const QString& path, const QByteArray& bytes);

/// A grey level, luma or green.
int level(const Frame& frame, int x, int y);
QByteArray pixelsOf(const Frame& frame);
/// The middle of the pixels above mid-grey.
Point brightCentre(const Frame& frame);

struct Reading {
    std::vector<Frame> frames;
    QString error;
};

/// Up to the end or the first error.
Reading readFrames(const QString& path);

/// The message of the Error that `action` throws, or empty.
QString errorOf(const std::function<void()>& action);

struct Outcome {
    int status = -1; ///< -1 if a signal ended it.
    QByteArray out;
    QString err;

    QList<QJsonObject> frames() const;
};

Outcome run(const QString& program, const QStringList& arguments);
Outcome houghscope(const QStringList& arguments);
/// Sends Ctrl-C once the first result or complaint has been printed.
Outcome interruptHoughscope(const QStringList& arguments);

} // namespace houghscope::test
