#include "app/io/pipe/spool.h"

#include "app/io/errors.h"

namespace houghscope {
namespace {

[[noreturn]] void fail()
{
    throw InputError(standardInputName, "it cannot be kept in /tmp, which may be full; give it as a file");
}

} // namespace

Spool::Spool(StandardInput& input)
    : m_input(input)
{
    if (!m_handle || !m_file.open(fileno(m_handle.get()), QIODevice::ReadWrite | QIODevice::Unbuffered))
        fail();
}

bool Spool::growTo(qint64 size)
{
    while (m_size < size && m_input.await(1)) {
        const QByteArray bytes = m_input.take(size - m_size);
        if (!m_file.seek(m_size) || m_file.write(bytes) != bytes.size())
            fail();
        m_size += bytes.size();
    }
    return m_size >= size;
}

QByteArray Spool::bytesAt(qint64 offset, qint64 count)
{
    return growTo(offset + count) && m_file.seek(offset) ? m_file.read(count) : QByteArray();
}

} // namespace houghscope
