#pragma once

#include "app/io/errors.h"

#include <QByteArray>
#include <QString>

#include <memory>

class QFile;
class QFileDevice;

namespace houghscope {

/// Opens a regular file for reading. Throws InputError.
std::unique_ptr<QFile> openLocalFile(const QString& path);

/// A file that takes the place of the old one only in commit(), so that a full disk or a kill leaves the old one whole.
/// Every call may throw OutputError.
class OutputFile {
public:
    /// `-` is standard output. That, a pipe or a device is written directly.
    explicit OutputFile(const QString& path);
    OutputFile(OutputFile&&) noexcept;
    OutputFile& operator=(OutputFile&&) noexcept;
    ~OutputFile();

    void write(QByteArrayView bytes);
    void commit();
    /// For a run that was cut short: an older file stays, and this one goes beside it. Returns the path it got.
    QString commitPartial();

    /// For writers that need to seek. commit() reports their failures.
    QFileDevice& device() { return *m_file; }

private:
    [[noreturn]] void fail() const;

    QString m_path;
    std::unique_ptr<QFileDevice> m_file;
};

/// Writes a whole OutputFile.
void saveFile(const QString& path, QByteArrayView bytes);

/// Whether an OutputFile there would take the place of a file that is not empty.
bool replacesContents(const QString& path);

/// The same text for every path to a file that exists, whatever links lead there.
QString fileIdentity(const QString& path);

} // namespace houghscope
