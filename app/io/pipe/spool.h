#pragma once

#include "app/io/pipe/standard_input.h"

#include <QFile>

#include <cstdio>
#include <memory>

namespace houghscope {

/// One file of the input, kept for the readers that seek. It has no name, so that nothing is left of it however the
/// program ends. Every call may throw InputError.
class Spool {
public:
    explicit Spool(StandardInput& input);

    StandardInput& input() { return m_input; }
    /// Moves bytes from the input until the file has this size. False if the input ends first.
    bool growTo(qint64 size);
    /// Grows to hold these bytes. Empty if the input ends first.
    QByteArray bytesAt(qint64 offset, qint64 count);

    qint64 size() const { return m_size; }
    QString path() const { return "/dev/fd/" + QString::number(m_file.handle()); }

private:
    StandardInput& m_input;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_handle{std::tmpfile(), std::fclose};
    QFile m_file;
    qint64 m_size = 0;
};

} // namespace houghscope
