#pragma once

#include "app/io/pipe/standard_input.h"

#include <QIODevice>

#include <memory>

namespace houghscope {

/// Standard input as a demuxer reads it. Several pass over a file that follows their video without a word, so this
/// keeps what has come since the last packet.
class StreamedInput : public QIODevice {
public:
    explicit StreamedInput(std::unique_ptr<StandardInput> input);

    /// Says that the video reaches at least to this byte.
    void markVideoUpTo(qint64 offset);
    /// For when the demuxer has ended.
    bool hasFileAfterVideo();

    bool isSequential() const override { return true; }
    /// Of what has been read.
    qint64 size() const override { return m_tailStart + m_tail.size(); }

protected:
    qint64 readData(char* data, qint64 wanted) override;
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    void searchTail();

    std::unique_ptr<StandardInput> m_input;
    QByteArray m_tail;
    qint64 m_tailStart = 0;
    qint64 m_videoEnd = 0;
    qint64 m_lastSignature = -1;
};

} // namespace houghscope
