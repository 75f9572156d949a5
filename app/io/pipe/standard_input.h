#pragma once

#include <QByteArray>

#include <stop_token>

namespace houghscope {

/// What messages call it.
inline constexpr const char* standardInputName = "standard input";

/// Reads what has come and waits for no more than it must. It ends early once `stop` or a signal asks for that.
class StandardInput {
public:
    /// Throws InputError for a terminal.
    explicit StandardInput(std::stop_token stop);

    /// Waits until ahead() has this many bytes. False if the input ends first. Throws InputError past a gigabyte.
    bool await(qsizetype bytes);
    QByteArrayView ahead() const { return m_ahead; }
    QByteArray take(qsizetype bytes);

private:
    std::stop_token m_stop;
    QByteArray m_ahead;
};

} // namespace houghscope
